import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { COMMAND, createScratch, startAgent, startSession } from "../support/index.ts";

const SCRIPTED = { args: ["--model", "offline/scripted"], settings: { mode: "allow-all" } };
const edit = (session, path, oldText, newText) => session.call("edit", { path, edits: [{ oldText, newText }] });

test("two processes edit one file while they are killed and the disk fills, and no edit or line is lost", {
  timeout: 120_000,
}, async () => {
  const lines = Array.from({ length: 40_000 }, (_, n) => `line ${n} is old, and long enough to matter`);
  const scratch = createScratch();
  scratch.settings({ mode: "allow-all" });
  scratch.write("big.txt", lines.join("\n"));
  const fate = fc.record({
    edits: fc.nat(5),
    delayMs: fc.nat(40),
    room: fc.option(fc.integer({ min: 600, max: 1_500 }), { freq: 2 }),
  });
  const fates = await fc.sample(fc.noBias(fate), { seed: 20_240_229, numRuns: 8 });
  const [acknowledged, attempted, refusals] = [new Set(), new Set(), []];

  /** `room` is in blocks of `ulimit`, so the file's draft stops at a random point and the log does not. */
  async function live({ edits, delayMs, room }) {
    const command = ["sh", "-c", `ulimit -f ${room ?? "unlimited"}; exec "$@"`, "sh", process.execPath, COMMAND];
    const agent = await startAgent(scratch, { ...SCRIPTED, command, env: { NODE_DISABLE_COMPILE_CACHE: "1" } });
    const session = await agent.newSession();
    const editOne = async () => {
      const n = attempted.size * 397;
      attempted.add(n);
      const { status, output } = await edit(session, "big.txt", `line ${n} is old`, `line ${n} is new`);
      if (status === "completed") acknowledged.add(n);
      else refusals.push(output);
    };
    for (let count = 0; count < edits; count++) await editOne();
    const last = editOne().catch(() => {});
    await setTimeout(delayMs);
    await agent.crash();
    await last;
  }
  await Promise.all(
    [0, 1].map(async (side) => {
      for (const each of fates.filter((_, index) => index % 2 === side)) await live(each);
    }),
  );
  await live({ edits: 1, delayMs: 200, room: null });

  const found = scratch.read("big.txt").split("\n");
  const isRight = (line, n) =>
    line === lines[n] ? !acknowledged.has(n) : attempted.has(n) && line === lines[n].replace("old", "new");
  expect([found.length, found.filter((line, n) => !isRight(line, n))]).toEqual([lines.length, []]);
  expect(acknowledged.size).toBeGreaterThan(5);
  expect(new Set(refusals.map((text) => /big.txt was not changed: EFBIG/.test(text)))).toEqual(new Set([true]));
});

test("an editor's habits lose nothing: an empty text for a missing file, hidden CRLF, and no UTF-16", async () => {
  const capabilities = { fs: { readTextFile: true, writeTextFile: true } };
  const files = { "dos.txt": "\uFEFFone\r\ntwo\r\n", "open.txt": "one\r\ntwo\r\n" };
  const { agent, scratch, session } = await startSession({ ...SCRIPTED, capabilities, files });
  const unsaved = { "open.txt": "three\n" };
  const nameOf = (path) => path.split("/").at(-1);
  agent.handle("fs/read_text_file", ({ path }) => ({
    content: scratch.exists(path) ? scratch.read(path).replace(/\r|\uFEFF/g, "") + (unsaved[nameOf(path)] ?? "") : "",
  }));
  // A file with a buffer gets its line endings back from the editor; any other is written as it is given.
  agent.handle("fs/write_text_file", ({ path, content }) => {
    scratch.write(path, unsaved[nameOf(path)] ? content.replaceAll("\n", "\r\n") : content);
    delete unsaved[nameOf(path)];
    return {};
  });

  expect((await session.call("read", { path: "missing.txt" })).output).toMatch(/does not exist/);
  for (const path of Object.keys(files)) await edit(session, path, "one", "1\n1.5");
  expect(scratch.read("dos.txt")).toBe("\uFEFF1\r\n1.5\r\ntwo\r\n");
  expect(scratch.read("open.txt")).toBe("1\r\n1.5\r\ntwo\r\nthree\r\n");

  const wide = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
  for (const order of [(bytes) => bytes, (bytes) => bytes.swap16()]) {
    writeFileSync(`${scratch.project}/wide.txt`, order(wide("één\r\n😀\r\n")));
    expect((await session.call("read", { path: "wide.txt" })).output).toContain("één\n😀");
    await edit(session, "wide.txt", "één", "twee\ndrie");
    expect(readFileSync(`${scratch.project}/wide.txt`)).toEqual(order(wide("twee\r\ndrie\r\n😀\r\n")));
  }
});

test("write does not replace what the user saved after the model's read, even after a restart", async () => {
  const { agent, scratch, session, restart } = await startSession({ ...SCRIPTED, files: { "a.txt": "one\n" } });
  await session.call("read", { path: "a.txt" });
  await agent.close();
  scratch.write("a.txt", "one\nthe user's\n");
  const loaded = await restart();
  const write = () => loaded.call("write", { path: "a.txt", content: "mine\n" });
  expect((await write()).output).toMatch(/has changed since you last saw it/);
  await edit(loaded, "a.txt", "one", "1");
  expect([(await write()).status, scratch.read("a.txt")]).toEqual(["failed", "1\nthe user's\n"]);
  await loaded.call("read", { path: "a.txt" });
  expect([(await write()).status, (await write()).status]).toEqual(["completed", "completed"]);
});

test("threads start in a project that was made again, and a write does not bring back one that was moved", async () => {
  const { scratch, session } = await startSession({ ...SCRIPTED, settings: { mode: "allow-all" } });
  const { project } = scratch;
  rmSync(project, { recursive: true });
  mkdirSync(project);
  scratch.write("a.txt", "needle\n");
  expect((await session.call("grep", { pattern: "needle" })).output).toContain("a.txt");
  expect((await session.call("codemode", { code: "return 6 * 7" })).output).toContain("42");

  renameSync(project, `${project}-moved`);
  expect((await session.call("write", { path: "b.txt", content: "" })).output).toMatch(
    /no longer exists. If it was moved/,
  );
  expect([scratch.exists("."), readdirSync(`${project}-moved`)]).toEqual([false, ["a.txt"]]);
});

test("a session has one writer whatever the clock says, and a killed agent leaves neither locks nor blank rows", async () => {
  const { agent, model, scratch, session } = await startSession();
  model.reply({ hold: true });
  session.prompt("Hello");
  await model.waitForRequest();
  for (let count = 0; count < 3; count++) await agent.newSession();
  const folder = `${scratch.home}/sessions/${session.id}`;
  const lock = `${folder}/lock-${agent.process.child.pid}`;
  // As a lock looks after the clock has jumped forward.
  utimesSync(lock, 0, 0);
  const other = await startAgent(scratch);
  await expect(other.loadSession(session.id)).rejects.toThrow("another process");

  await agent.crash();
  // The id of the lock's process is in use again, by this one.
  renameSync(lock, `${folder}/lock-${process.pid}`);
  expect((await other.request("session/list")).sessions).toMatchObject([{ sessionId: session.id }]);
  expect((await other.loadSession(session.id)).shown.userText).toBe("Hello");
});
