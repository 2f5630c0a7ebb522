import { createTestHost } from "@pi-host/core/testing";
import { expect, test } from "vitest";
import { activate } from "./index.ts";

const bash = (command) => ({ toolCallId: "1", toolName: "bash", input: { command }, annotations: {}, owner: "bash" });

test("a destructive command runs only when the user agrees", async () => {
  await using host = createTestHost();
  await host.activate(activate);

  host.answer(true, false);
  expect(await host.fire("tool_call", bash("rm -rf build"))).toMatchObject({ blocked: false });
  expect(await host.fire("tool_call", bash("git push --force"))).toMatchObject({ blocked: true });
  expect(host.dialogs.map(({ message }) => message)).toEqual(["rm -rf build", "git push --force"]);
});

test("an ordinary command is not questioned", async () => {
  await using host = createTestHost();
  await host.activate(activate);

  expect(await host.fire("tool_call", bash("rm a.txt && git push"))).toMatchObject({ blocked: false });
  expect(host.dialogs).toEqual([]);
});
