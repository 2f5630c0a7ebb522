import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { cutPoints } from "../src/agent/compaction.ts";
import { SessionLog } from "../src/log/session-log.ts";
import { toProviderMessages } from "../src/models/messages.ts";
import { trustHash } from "../src/trust/tree-hash.ts";
import { readTrusted } from "../src/trust/trust-file.ts";
import { scratch } from "./helpers.ts";

const sample = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
const SESSION = sample("session-v1.jsonl");

test("a session of version 1 opens whole and goes on", async () => {
  const s = scratch({
    "home/sessions/sample.jsonl": SESSION,
    "home/sessions/sample/title.json": sample("title-v1.json"),
    "home/sessions/sample/directories.json": sample("directories-v1.json"),
  });
  expect((await s.environment().listSessions()).sessions).toMatchObject([
    { sessionId: "sample", title: "Count the files", additionalDirectories: ["/projects/library"] },
  ]);
  const { harness, notices, call } = await s.open({ sessionId: "sample" }, s.environment({ model: undefined }));
  expect(await harness.getConfig()).toMatchObject({ model: "offline/scripted", mode: "accept-edits" });
  expect([...harness.replay()]).toMatchObject([
    { type: "user_message", content: [{ text: "Count the files" }] },
    { type: "thought", delta: "List them." },
    { type: "tool_call", toolCallId: "a" },
    { type: "tool_call", toolCallId: "b" },
    { type: "tool_ended", toolCallId: "a", isError: false, card: { title: "List ." } },
    { type: "reply", text: "Skip hidden files" },
    { type: "compaction", summary: "The user wants a count." },
    { type: "tool_ended", toolCallId: "b", isError: true },
    { type: "user_message", content: [{ text: "Folders too" }] },
    { type: "title", title: "Count the files" },
    { type: "usage", cost: 0.5 },
  ]);
  await expect(call("grep", { pattern: "x" })).rejects.toThrow("no tool named grep");
  const file = readFileSync(s.path("home/sessions/sample.jsonl"), "utf8");
  expect(file.startsWith(SESSION)).toBe(true);
  expect(file).toMatch(/"queuedId":"15"[\s\S]*outcome is unknown/);
  expect(notices).toEqual([]);
});

test("a stored plan and an extension's mode open", async () => {
  const s = scratch({ "home/sessions/sample.jsonl": sample("session-v1-plan.jsonl") });
  const { harness } = await s.open({ sessionId: "sample" });
  expect(await harness.getConfig()).toMatchObject({ mode: "plan" });
  expect([...harness.replay()]).toEqual([{ type: "plan", items: [{ content: "Look", status: "in_progress" }] }]);
});

test("a session with nothing said is not listed, and still loads", async () => {
  const s = scratch();
  const [blank, used] = [await s.open(), await s.open()];
  const listed = async () => (await s.environment().listSessions()).sessions.map(({ sessionId }) => sessionId);
  await blank.harness.setMode("read-only");
  await used.harness.prompt("hi");
  expect(await listed()).toEqual([used.harness.sessionId]);
  await Promise.all([blank.harness.close(), used.harness.close()]);
  expect(await listed()).toEqual([used.harness.sessionId]);
  expect((await (await s.open({ sessionId: blank.harness.sessionId })).harness.getConfig()).mode).toBe("read-only");
});

test("a session whose model is gone says which one takes its place", async () => {
  const s = scratch({ "home/sessions/sample.jsonl": SESSION.replace(/.*model_change.*\n/, "") });
  const { notices } = await s.open(
    { sessionId: "sample" },
    s.environment({ model: undefined, env: { OPENAI_API_KEY: "k" } }),
  );
  expect(notices).toEqual([expect.stringMatching(/local\/qwen is not available, so it uses openai\//)]);
});

test("a call that a thread of Pi's left open is neither run nor said not to have run", async () => {
  const [header, , , , prompt, , answer] = SESSION.split("\n");
  const lines = [
    header.replace('"format":"pi-host","version":1', '"version":3'),
    prompt,
    answer.replace('"parentId":"5"', '"parentId":"4"'),
  ];
  const { harness, updates } = await scratch({ "pi/sessions/p/time_sample.jsonl": lines.join("\n") }).open({
    sessionId: "sample",
  });
  const results = [...harness.replay()]
    .filter(({ type }) => type === "tool_ended")
    .map(({ result }) => result.content[0].text);
  expect(results).toEqual(Array(2).fill(expect.stringContaining("outcome is unknown")));
  await harness.prompt("go on");
  expect(updates.filter(({ type }) => type === "tool_call")).toEqual([]);
});

test("a session of a later version is refused and left as it is", async () => {
  const later = `${SESSION.replace('"version":1', '"version":2')}{"half`;
  const s = scratch({ "home/sessions/sample.jsonl": later });
  await expect(s.open({ sessionId: "sample" })).rejects.toThrow("newer pi-host");
  expect(readFileSync(s.path("home/sessions/sample.jsonl"), "utf8")).toBe(later);
});

test("auth.json and trust.json of version 1 are read", async () => {
  const s = scratch({ "home/auth.json": sample("auth-v1.json"), "home/trust.json": sample("trust-v1.json") });
  const providers = await s.environment().loginProviders();
  expect(providers.filter(({ signedIn }) => signedIn).map(({ id }) => id)).toEqual(["anthropic", "openai-codex"]);
  expect(readTrusted(s.path("home"))).toEqual({ "/project/.pi/extensions": ["0".repeat(64)] });
});

test("the trust hash is made as stored hashes were", async () => {
  const { createHash } = await import("node:crypto");
  const file = scratch().write("project/.mcp.json", "{}");
  const content = createHash("sha256").update("{}").digest();
  const expected = createHash("sha256")
    .update(JSON.stringify([file, file]))
    .update(content)
    .digest("hex");
  expect(await trustHash([file], { trustedFiles: 9, trustedBytes: 9 })).toBe(expected);
});

test("a log cut at any byte keeps its whole entries, and takes new ones", async () => {
  const s = scratch();
  const bytes = Buffer.from(SESSION.replace("Count", "Zähle\u2028"));
  const property = fc.property(fc.integer({ min: bytes.indexOf("\n"), max: bytes.length }), (length) => {
    s.write("home/sessions/sample.jsonl", bytes.subarray(0, length));
    const whole =
      bytes
        .subarray(0, length + 1)
        .toString()
        .split("\n").length - 2;
    const log = SessionLog.load(s.path("home"), s.path("pi"), "sample");
    log.append({ type: "custom", customType: "after" });
    log.close();
    const again = SessionLog.load(s.path("home"), s.path("pi"), "sample");
    again.close();
    expect([again.entries.length, again.damagedLines, again.entries.at(-1).customType]).toEqual([
      whole + 1,
      0,
      "after",
    ]);
  });
  await fc.assert(property, { seed: 20261225, numRuns: 100, examples: [[bytes.length - 1], [bytes.indexOf("\n")]] });
});

test("a damaged line is skipped, reported and kept", async () => {
  const damaged = SESSION.replace('{"type":"label"', 'garbage\n{"type":"message","id":"x","message":{}}\n$&');
  const s = scratch({ "home/sessions/sample.jsonl": `\uFEFF${damaged.replaceAll("\n", "\r\n")}` });
  const { notices, harness } = await s.open({ sessionId: "sample" });
  expect(notices).toEqual([expect.stringContaining("Skipped 2 damaged")]);
  expect([...harness.replay()]).toHaveLength(11);
});

test("wherever the log has a result, compaction keeps it with its call and the request has it right after", async () => {
  const step = fc.oneof(
    fc.constant("user"),
    fc.nat(3).map((calls) => ({ calls })),
    fc.nat().map((pick) => ({ pick })),
  );
  const property = fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
    const [messages, open] = [[], []];
    const answer = (index) => messages.push({ role: "toolResult", toolCallId: open.splice(index, 1)[0], content: [] });
    for (const [n, each] of steps.entries()) {
      if (each === "user") messages.push({ role: "user", content: "hi" });
      else if ("pick" in each) open.length > 0 && answer(each.pick % open.length);
      else {
        const content = Array.from({ length: each.calls }, (_, c) => ({ type: "toolCall", id: `${n}.${c}` }));
        messages.push({ role: "assistant", content: [{ type: "text", text: "" }, ...content] });
        open.push(...content.map(({ id }) => id));
      }
    }
    while (open.length > 0) answer(0);

    for (const { index } of [{ index: 0 }, ...cutPoints(messages.map((message) => ({ message })))]) {
      const request = toProviderMessages(messages.slice(index));
      expect(request).toHaveLength(messages.length - index);
      for (const [at, { role, content }] of request.entries()) {
        const ids = role === "assistant" ? content.slice(1).map(({ id }) => id) : [];
        expect(request.slice(at + 1, at + 1 + ids.length).map(({ toolCallId }) => toolCallId)).toEqual(ids);
      }
    }
  });
  await fc.assert(property, { seed: 20261225, numRuns: 100 });
});
