import { createTestHost } from "@pi-host/core/testing";
import { expect, test } from "vitest";
import { exec } from "../support/exec.ts";
import { activate } from "./index.ts";

async function hostWhoseTestsRun(script) {
  const settings = { command: [process.execPath, "-e", script], attempts: 1 };
  const host = createTestHost({ cwd: ".", settings, bridge: { exec } });
  await host.activate(activate);
  return host;
}

async function runWith(host, toolName) {
  const effects = { [toolName === "read" ? "reads" : "writes"]: ["/project/a.ts"] };
  await host.fire("tool_execution_end", {
    toolCallId: "1",
    toolName,
    effects,
    result: { content: [] },
    isError: false,
  });
  await host.fire("agent_end", { messages: [] });
}

test("failing tests send the model back, until its attempts are spent", async () => {
  await using host = await hostWhoseTestsRun("console.log(1 + 1, 'failed'); process.exit(1)");

  await runWith(host, "read");
  expect(host.messages).toEqual([]);
  await runWith(host, "edit");
  await runWith(host, "edit");

  expect(host.messages.map(({ message }) => message.content)).toEqual([expect.stringContaining("2 failed")]);
  expect(host.notices).toMatchObject([{ level: "warning", text: expect.stringContaining("still fails") }]);
});

test("passing tests end the run", async () => {
  await using host = await hostWhoseTestsRun("0");
  await runWith(host, "write");
  expect([...host.messages, ...host.notices]).toEqual([]);
});
