import { expect, test } from "vitest";
import { eventually, isAlive, startSession } from "../support/index.ts";

const settings = { mode: "allow-all" };
const SERVER = "sleep 600 & echo $! > pid; echo listening; wait";
const UNTIL_TOLD = "echo first; until [ -e go ]; do sleep 0.02; done; echo second; exit 3";

async function start(options = {}) {
  const started = await startSession({ settings, ...options });
  const { model, scratch } = started;
  async function call(name, args, session = started.session) {
    model.reply({ calls: [{ name, args }] }, "done");
    await session.prompt("go");
    return model.lastRequest.toolResults.at(-1);
  }
  async function startServer() {
    scratch.write("pid", "");
    await call("bash", { command: SERVER, background: true });
    await eventually(() => expect(scratch.read("pid")).toMatch(/\n$/));
    return Number(scratch.read("pid"));
  }
  return { ...started, call, startServer };
}

const toolsOf = (request) => request.tools.map(({ name }) => name);

test("a job outlives its prompt, gives what is new, and its end reaches the next request", async () => {
  const { call, model, scratch, session } = await start();
  expect(await call("bash", { command: UNTIL_TOLD, background: true })).toMatch(/^Started job 1\./);
  expect([toolsOf(model.requests[0]).includes("job"), toolsOf(model.lastRequest).includes("job")]).toEqual([
    false,
    true,
  ]);
  expect(await call("job", { id: 1, action: "wait", timeout: 0.3 })).toBe("first\n\n[Job 1 is still running.]");

  scratch.write("go", "");
  expect(await session.waitForNotice("Job 1")).toMatch(/^Job 1 \(echo first.*\) exited with code 3\.$/);
  expect((await session.prompt("/jobs")).text).toContain("exited with code 3");
  expect(await call("job", { id: "1", action: "output" })).toBe("second\n\n[Job 1 exited with code 3.]");
  expect(model.requests.at(-2).text).toMatch(/Job 1 \(echo first.*\) exited with code 3/);
  expect(await call("job", { id: "7", action: "output" })).toMatch(/no such job. The jobs are 1\./);
});

test("a job survives a reload and a compaction, and ends with its tree when the model or the user stops it", async () => {
  const { call, model, session, startServer } = await start({
    settings: { ...settings, compaction: { keepRecentTokens: 1 } },
  });
  const [first, second] = [await startServer(), await startServer()];
  await session.prompt("/reload");
  model.reply("A summary.");
  await session.prompt("/compact");
  expect(await call("job", { id: "1", action: "stop" })).toBe("listening\n\n[Job 1 was stopped.]");
  expect(model.lastRequest.text).toContain("Job 2 is running in the background");
  expect([isAlive(first), isAlive(second)]).toEqual([false, true]);
  expect((await session.prompt("/jobs stop 2")).text).toContain("was stopped");
  expect(isAlive(second)).toBe(false);
});

test.each(["close", "SIGKILL"])("a job ends with its session (%s), as the model is told once", async (how) => {
  const { agent, call, model, restart, session, startServer } = await start();
  const pid = await startServer();
  await (how === "close" ? session.close() : agent.kill());
  await eventually(() => expect(isAlive(pid)).toBe(false));
  const loaded = await restart();
  expect(await call("job", { id: "1", action: "output" }, loaded)).toMatch(/no such job/);
  expect(await call("bash", { command: "true", background: true }, loaded)).toMatch(/^Started job 2\./);
  await loaded.prompt("/reload");
  await loaded.prompt("go");
  expect(model.lastRequest.text.match(/output is gone:\n.*/g)).toEqual([`output is gone:\n- Job 1: ${SERVER}`]);
});

test("a secret that a job has half printed does not come in halves", async () => {
  const { call, scratch } = await start({ env: { API_TOKEN: "abcdefgh-ijklmnop-qrstuvwx" } });
  const pause = (name) => `touch ${name}; until [ -e after-${name} ]; do sleep 0.02; done`;
  const parts = ["0:4", "4:16", "20"].map((range, step) => `printf %s \${API_TOKEN:${range}}; ${pause(step)}`);
  await call("bash", { command: `printf "key "; ${parts.join("; ")}`, background: true });
  const outputs = [];
  for (const step of [0, 1]) {
    await eventually(() => expect(scratch.exists(`${step}`)).toBe(true));
    outputs.push(await call("job", { id: "1", action: "output" }));
    scratch.write(`after-${step}`, "");
  }
  scratch.write("after-2", "");
  outputs.push(await call("job", { id: "1", action: "wait" }));
  expect(outputs.map((output) => output.split("\n")[0])).toEqual(["key abcd", "(no new output)", "[redacted]"]);
});

test("a job meets the rules, and keeps only the end of a flood", async () => {
  const { call, scratch } = await start({ settings: { ...settings, permissions: { deny: ["Bash(touch *)"] } } });
  expect(await call("bash", { command: "touch made", background: true })).not.toMatch(/Started/);
  expect(scratch.exists("made")).toBe(false);
  await call("bash", { command: "seq 1 900000", background: true });
  expect(await call("job", { id: "1", action: "wait" })).toMatch(
    /^\[The start of the output was dropped.*this 100\d{4}-byte result.*\n900000\n\n\[Job 1 exited with code 0/s,
  );
});

test("before_spawn wraps a command and a job after the question, and its failure blocks", async () => {
  const wrap = `pi.on("before_spawn", ({ argv, env: { HIDDEN, ...env }, input, toolCallId }) => {
    if (input.command.includes("never")) throw new Error("no room");
    return { argv: ["env", "WRAPPED=" + Boolean(toolCallId && HIDDEN), ...argv], env, cwd: "sub" };
  });`;
  const { agent, call, scratch } = await start({
    settings: {},
    env: { HIDDEN: "x" },
    files: { "sub/a": "" },
    extensions: { wrap },
  });
  const command = 'echo "$WRAPPED [$HIDDEN] $(ls)" | tee /dev/null';
  expect(await call("bash", { command })).toBe("true [] a\n");
  expect(agent.requests("session/request_permission")[0].toolCall.rawInput).toEqual({ command });
  await call("bash", { command, background: true });
  expect(await call("job", { id: "1", action: "wait" })).toMatch(/^true \[\] a\n/);
  expect(agent.requests("session/request_permission").map(({ toolCall }) => toolCall.name)).not.toContain("job");
  for (const background of [false, true])
    expect(await call("bash", { command: "touch never", background })).toMatch(/no room/);
  expect([scratch.exists("never"), scratch.exists("sub/never")]).toEqual([false, false]);
});

test("an editor from the desktop finds what the shell's start files put on PATH, and a miss names the cure", async () => {
  const files = {
    "../user/.bashrc": 'echo welcome; PATH="$HOME/tools:$PATH"',
    "../user/.profile": 'PATH="$HOME/more:$PATH"',
    "../user/tools/one": "#!/bin/sh\necho one",
    "../user/more/two": "#!/bin/sh\necho two",
  };
  const { call } = await start({ files, env: { SHELL: "/bin/bash", TERM: "" } });
  expect(await call("bash", { command: "chmod +x ~/tools/* ~/more/*; one; two" })).toBe("one\ntwo\n");
  expect(await call("bash", { command: "three" })).toMatch(
    /not found\n\n\[PATH is .*user\/tools.*full path.*\n\n\[Exit code 127\]$/,
  );
});

test("only a job that ends by itself gets a notice, whose shortened command holds no part of a secret", async () => {
  const key = "zq81hhs7Kkw02mmxp4aazq81hhs7Kkw02";
  const { call, session, startServer } = await start({ env: { ANTHROPIC_API_KEY: key } });
  await startServer();
  await session.prompt("/jobs stop all");
  await call("bash", { command: `echo ${"x".repeat(75)} ${key}`, background: true });
  await session.waitForNotice("Job 2");
  expect(session.notices).toEqual([expect.stringMatching(/^Job 2 \(echo x+ …\) exited with code 0\.$/)]);
});
