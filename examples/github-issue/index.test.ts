import { createTestHost } from "@pi-host/core/testing";
import { expect, test, vi } from "vitest";
import { activate } from "./index.ts";

test("it reads an issue with the user's token, and reports one that is missing", async () => {
  const fetch = vi.fn(async (url) =>
    url === "https://api.github.com/repos/acme/app/issues/7"
      ? Response.json({ title: "Crash", state: "open", body: "On start." })
      : new Response(null, { status: 404 }),
  );
  await using host = createTestHost({ env: { GITHUB_TOKEN: "a-token" }, bridge: { fetch } });
  await host.activate(activate);
  const read = (repository, number) => host.callTool("github_issue", { repository, number });

  expect((await read("acme/app", 7)).text).toBe("# Crash (open)\n\nOn start.");
  expect(fetch.mock.calls[0][1].headers).toEqual({ authorization: "Bearer a-token" });
  expect(await read("acme/app", 8)).toMatchObject({ isError: true, text: "GitHub answered 404 for acme/app#8" });
  expect((await read("acme/..", 7)).text).toContain("Write it as owner/name");
});
