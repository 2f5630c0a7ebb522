import { expect, test } from "vitest";
import { createScratch, runCommand, startSession } from "../support/index.ts";

const extensions = {
  busy: `setInterval(() => {}, 1000);
    pi.registerCleanup(async () => {
      await new Promise((resolve) => setTimeout(resolve, 20));
      fs.writeFileSync(pi.cwd + "/cleaned", "");
    });`,
};

test.each([
  ["end of input", 0],
  ["SIGTERM", 143],
  ["SIGINT", 130],
  ["SIGHUP", 129],
])("on %s the prompt is answered, the cleanups run and the command's processes end", async (how, code) => {
  const { scratch, model, agent, session } = await startSession({ extensions });
  model.reply({ calls: [{ name: "bash", args: { command: "echo begun; sleep 600" } }] });
  const turn = session.prompt("Go.");
  await session.waitForUpdate((update) => !update.status && JSON.stringify(update.content ?? "").includes("begun"));
  expect(await (how === "end of input" ? agent.close() : agent.kill(how))).toEqual({ code, signal: null });
  expect((await turn).stopReason).toBe("cancelled");
  expect(scratch.exists("cleaned")).toBe(true);
});

test("an editor that stops reading ends the agent, with its cleanups", async () => {
  const { scratch, agent, session } = await startSession({ extensions });
  agent.process.child.stdout.destroy();
  session.prompt("Hello");
  expect((await agent.process.exited).code).toBe(0);
  expect(scratch.exists("cleaned")).toBe(true);
});

test("a bare pi-host serves piped requests, and answers them all before it exits", async () => {
  const scratch = createScratch();
  const requests = [
    { id: 1, method: "initialize", params: { protocolVersion: 1 } },
    { id: 2, method: "session/new", params: { cwd: scratch.project, mcpServers: [] } },
    { id: 3, method: "session/list", params: {} },
  ];
  const input = `\ufeff${requests.map((request) => JSON.stringify({ jsonrpc: "2.0", ...request })).join("\r\n")}`;
  const { code, stdout } = await runCommand(scratch, [], { input });
  const answers = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(code).toBe(0);
  expect(answers.flatMap(({ id, result }) => (result ? id : [])).sort()).toEqual([1, 2, 3]);
});
