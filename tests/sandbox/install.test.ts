import { join } from "node:path";
import { expect, test } from "vitest";
import { choose, runCommand } from "../support/index.ts";
import { questions, setUp } from "./support.ts";

test("a running session follows the store: a new extension, an update that needs approval, a removal", async () => {
  const { scratch, store, install, start } = setUp();
  scratch.write("notes.txt", "from the project");
  const agent = await start();
  const session = await agent.newSession();
  await session.prompt("hello");

  await install("notes", [], 'return pi.readFile("notes.txt").catch((error) => error.message)');
  expect((await session.call("notes")).output).toContain('pi.readFile needs the permission "fs.read"');
  expect(questions(agent)).toEqual([]);

  // The client picks "allow once" by itself, which approves nothing.
  await install("notes", ["fs.read", "exec:git"], 'return "never approved"');
  expect((await session.call("notes")).output).toContain('needs the permission "fs.read"');
  expect(questions(agent)).toMatchObject([
    { title: expect.stringMatching(/^Approve the extension notes\? exec:git.*; fs.read/) },
  ]);
  expect(JSON.stringify(questions(agent))).toMatch(/exec.*git.*full access.*fs\.read/);
  await session.waitForNotice("pi-host ext approve notes");

  agent.handle("session/request_permission", choose("allow_always"));
  await install("notes", ["fs.read"], 'return pi.readFile("notes.txt")');
  expect((await session.call("notes")).output).toBe("from the project");
  expect((await (await agent.newSession()).call("notes")).output).toBe("from the project");
  expect(questions(agent)).toHaveLength(2);

  await store.remove("notes");
  expect(JSON.stringify(await session.prompt("call notes {}"))).toContain("no tool named notes");
});

test("the next start runs what is active, but no copy that changed and nothing that is pending", async () => {
  const { scratch, install } = setUp();
  await install("good", [], 'return "it ran"');
  await install("waiting", ["tools"], 'return "unapproved code ran"');
  const { active } = await install("changed", [], "return 1");
  scratch.write(join(active.dir, "package.json"), { name: "changed", pi: { extensions: ["./index.ts"] } });

  const prompt = ["good", "waiting", "changed"].map((tool) => `call ${tool} {}`).join("\n");
  const run = () => runCommand(scratch, ["run", "--yes", "--model", "offline/scripted", prompt]);
  const { stdout, stderr } = await run();
  expect(stdout).toMatch(/good was not run.*ext disable changed.*no tool named waiting.*no tool named changed/s);
  expect(stderr).toMatch(/Extension changed did not start: .* have changed since they were installed/);
  expect(stderr).toContain("pi-host ext approve waiting");
  await runCommand(scratch, ["ext", "disable", "changed"]);
  expect((await run()).stdout).toContain("it ran");
});
