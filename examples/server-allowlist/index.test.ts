import { createTestHost } from "@pi-host/core/testing";
import { expect, test } from "vitest";
import { activate } from "./index.ts";

test("only the allowed servers are left for pi-mcp", async () => {
  const server = (name) => ({ name, transport: "stdio", command: name, args: [], env: {} });
  const clientMcpServers = [server("docs"), server("billing")];
  await using host = createTestHost({ clientMcpServers, settings: { allow: ["docs"] } });

  await host.activate(activate);

  expect(host.host.clientServers).toMatchObject({ claimed: ["billing"], unclaimed: ["docs"] });
  expect(host.notices[0].text).toContain("billing");
});
