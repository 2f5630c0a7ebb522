import { createTestHost } from "@pi-host/core/testing";
import { expect, test } from "vitest";
import { activate } from "./index.ts";

const call = { toolCallId: "1", toolName: "bash", card: {}, annotations: {}, owner: "builtin-tools" };
const bash = (command) => ({
  ...call,
  input: { command },
  effects: { runs: [command] },
  mode: "allow-all",
  permissions: "allow-all",
});

test("a destructive command is asked about, and an ordinary one is left to the mode", async () => {
  await using host = createTestHost();
  await host.activate(activate);

  expect(await host.fire("tool_permission", bash("rm -rf build"))).toMatchObject([{ decision: "ask" }]);
  expect(await host.fire("tool_permission", bash("git push --force"))).toMatchObject([{ decision: "ask" }]);
  expect(await host.fire("tool_permission", bash("rm a.txt && git push"))).toEqual([]);
});
