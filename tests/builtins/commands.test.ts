import { expect, test } from "vitest";
import { startSession } from "../support/index.ts";

const NAMES = `help init context compact autocompact steering follow-up session name export extensions reload changelog
  jobs permissions undo redo rewind diff plan trace`.split(/\s+/);

test("the commands are advertised, answer without the model, and what they set survives a restart", async () => {
  const { scratch, model, agent, session, restart } = await startSession({ files: { a: "<b>file</b>" } });
  model.reply({ calls: [{ name: "read", args: { path: "a" } }] }, "It is **bold**.");
  await session.prompt("Read <a>");
  expect(session.commands).toEqual(expect.arrayContaining(NAMES));

  const answers = {
    "/name First look": /named `First look`/,
    "/autocompact off": /is off/,
    "/steering one-at-a-time": /`one-at-a-time`/,
    "/follow-up all": /`all`/,
    "/session": /Name: `First look`.*Model: `test\/model`.*1 prompt, 2 answers, 1 tool call.*of 200,000 tokens/s,
    "/extensions": /`builtin-tools`\*\* \(running\).*Tools: `bash`/s,
    "/changelog": /^# Changelog/,
    "/export out/page.html": /Saved the conversation/,
  };
  for (const [command, answer] of Object.entries(answers)) {
    expect(await session.prompt(command)).toMatchObject({
      text: expect.stringMatching(answer),
      _meta: { piAcp: { disposition: "handled" } },
    });
  }
  expect(model.requests).toHaveLength(2);
  expect(scratch.read("out/page.html")).toMatch(/First look.*Read &lt;a&gt;.*&lt;b&gt;file.*<strong>bold/s);
  expect((await session.prompt("/autocompact maybe")).notices).toEqual([expect.stringMatching(/not one of on, off/)]);

  await agent.close();
  const loaded = await restart();
  for (const command of Object.keys(answers).slice(0, 4)) {
    expect((await loaded.prompt(command.split(" ")[0])).text).toMatch(answers[command]);
  }
});

test("/compact replaces the older turns with a summary that follows its instructions", async () => {
  const { model, session } = await startSession();
  expect((await session.prompt("/compact")).text).toMatch(/Nothing was compacted/);
  model.reply("The first answer");
  for (const word of ["first", "second", "third"]) await session.prompt(`${word} question`);
  model.reply("The summary");
  expect((await session.prompt("/compact keep the names")).text).not.toMatch(/Nothing was compacted/);
  expect(JSON.stringify(model.lastRequest.body)).toContain("keep the names");
  await session.prompt("Go on");
  expect(model.lastRequest.text).toContain("The summary");
  expect(model.lastRequest.text).not.toContain("The first answer");
  expect(model.lastRequest.text).toContain("<user-message>\nfirst question\n</user-message>");
});

test("/reload loads changed code and files, goes on past broken code, and keeps the conversation", async () => {
  const version = (name) => `import { appendFileSync } from "node:fs";
    export function activate(pi: any) {
      pi.registerCommand("${name}", { handler: (_args: string, ctx: any) => ctx.reply("I am ${name}") });
      pi.registerCleanup(() => appendFileSync(pi.cwd + "/cleanups", "${name} "));
    }`;
  const { scratch, model, session } = await startSession();
  await session.prompt("Remember the number 7");

  scratch.extension("mine.ts", version("one"));
  await session.prompt("/reload");
  expect((await session.prompt("/one")).text).toContain("I am one");

  scratch.extension("mine.ts", version("two"));
  scratch.write("AGENTS.md", "A new rule");
  scratch.writeHome("prompts/fresh.md", "A new template");
  await session.prompt("/reload");
  expect((await session.prompt("/two")).text).toContain("I am two");
  expect(scratch.read("cleanups")).toBe("one ");
  expect(session.commands.filter((name) => !NAMES.includes(name) && name !== "mcp").sort()).toEqual(["fresh", "two"]);

  scratch.extension("mine.ts", "export function activate( {");
  expect((await session.prompt("/reload")).notices).toContainEqual(expect.stringMatching(/mine did not start/));
  expect((await session.prompt("/extensions")).text).toMatch(/`mine`\*\* \(failed\)/);
  expect((await session.prompt("Which number?")).stopReason).toBe("end_turn");
  expect(model.lastRequest.text).toContain("Remember the number 7");
  expect(model.lastRequest.system).toContain("A new rule");
});
