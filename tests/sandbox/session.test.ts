import { symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { callLine, choose } from "../support/index.ts";
import { questions, setUp, writeExtension } from "./support.ts";

test("an endless loop and a memory hog are stopped while another session goes on", async () => {
  const { scratch, start } = setUp();
  scratch.settings({ limits: { sandboxCpuMs: 50_000, sandboxMemoryBytes: 32 * 2 ** 20 } });
  const body = `pi.notify("started " + input);
    while (input === "loop");
    for (const all = []; input === "hog"; ) all.push(new Uint8Array(1e6));
    return "fine"`;
  const agent = await start(["-e", writeExtension(scratch, "work", [], body)]);
  const [hogging, other] = await Promise.all([agent.newSession(), agent.newSession()]);
  // Only the loop gets the short limit: on a busy machine the hog could reach it before it has filled its memory.
  scratch.settings({ limits: { sandboxCpuMs: 2000 } });
  const looping = await agent.newSession();
  // A first prompt loads much, which must not eat into the loop's two seconds.
  expect((await other.call("work")).output).toBe("fine");

  const loop = looping.call("work", { input: "loop" });
  await looping.waitForNotice("started loop");
  expect((await other.call("work")).output).toBe("fine");
  expect(looping.notices).toHaveLength(1);
  expect((await hogging.call("work", { input: "hog" })).output).toContain("used more than 32 MiB of memory");
  expect((await loop).output).toContain("computed for more than 2 s without a rest");
  await looping.waitForNotice("Extension work was stopped");

  expect((await other.call("work")).output).toBe("fine");
  await looping.prompt("/reload");
  expect((await looping.call("work")).output).toBe("fine");
});

test("its calls of other tools do not inherit the user's always allow", async () => {
  const { scratch, start } = setUp();
  const body = 'return (await ctx.executeTool("write", { path: "b.txt", content: "" })).isError';
  const agent = await start(["-e", writeExtension(scratch, "caller", ["tools"], body)]);
  const session = await agent.newSession();
  agent.handle("session/request_permission", choose("allow_always"));
  await session.call("write", { path: "a.txt", content: "" });

  agent.handle("session/request_permission", choose("reject_once"));
  await session.prompt([callLine("write", { path: "c.txt", content: "" }), callLine("caller")].join("\n"));
  expect(questions(agent)).toHaveLength(2);
  expect(["a.txt", "b.txt", "c.txt"].map((file) => scratch.exists(file))).toEqual([true, false, true]);
});

test("its reads through other tools are asked about once they leave the session's folder", async () => {
  const { scratch, start } = setUp();
  const body = 'return (await ctx.executeTool("grep", { pattern: "token", path: input })).result.content[0].text';
  const agent = await start(["-e", writeExtension(scratch, "reader", ["tools"], body)]);
  const session = await agent.newSession();
  const outside = scratch.write(join(scratch.root, "keys", "key"), "token outside");
  symlinkSync(outside, join(dirname(scratch.write("notes.txt", "token inside")), "link"));
  agent.handle("session/request_permission", (request) =>
    choose(request.toolCall.title === "reader" ? "allow_once" : "reject_once")(request),
  );
  const grep = async (input: string) => (await session.prompt(callLine("reader", { input }))).text;

  const inside = await grep(".");
  expect(inside).toContain("token inside");
  expect(inside).not.toContain("token outside");
  for (const path of [outside, "link", "..", scratch.home]) expect(await grep(path)).toContain("did not allow");
  agent.handle("session/request_permission", choose("allow_once"));
  expect(await grep(outside)).toContain("token outside");
});

test("granted members reach the editor's buffers, real programs, variables and its own data", async () => {
  const { scratch, start } = setUp();
  const body = `console.log("only in the log");
    await pi.writeFile(pi.dataDir + "/state", "kept");
    await pi.writeFile("out.txt", await pi.readFile("open.txt"));
    const { stdout } = await pi.exec("node", ["-p", "6 * 7"]);
    return [stdout.trim(), pi.env("GREETING"), await pi.readFile(pi.dataDir + "/state")]`;
  const dir = writeExtension(scratch, "world", ["fs.read", "fs.write", "exec:node", "env:GREETING"], body);
  const agent = await start(["-e", dir], { capabilities: "all", env: { GREETING: "hello" } });
  agent.editor.buffers.set(scratch.write("open.txt", "saved"), "unsaved");

  expect((await (await agent.newSession()).call("world")).output).toBe("42,hello,kept");
  expect(scratch.read("out.txt")).toBe("unsaved");
  await agent.close();
  expect(scratch.log()).toContain("only in the log");
});
