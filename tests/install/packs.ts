import { execFile } from "node:child_process";
import { mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { REPOSITORY, runCommand, type Scratch, startAgent, stdioServer } from "../support/index.ts";

export const FILESYSTEM_SERVER = realpathSync(
  join(REPOSITORY, "tests/node_modules/@modelcontextprotocol/server-filesystem/dist/index.js"),
);

export async function run(cwd: string, program: string, args: string[], env: object = process.env) {
  const done = await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 }).catch((error) => {
    throw new Error(`${program} ${args.join(" ")} failed:\n${error.stdout}\n${error.stderr}`);
  });
  return done.stdout;
}

/** Packs built packages, and gives each one's tarball. */
export async function pack(folder: string, names: string[]) {
  const packed = names.map(async (name) => {
    const tarball = join(folder, `${name}.tgz`);
    await run(join(REPOSITORY, "packages", name), "pnpm", ["pack", "--out", tarball]);
    return [name, tarball];
  });
  return Object.fromEntries(await Promise.all(packed));
}

export function emptyPackage(scratch: Scratch) {
  const folder = join(scratch.root, "app");
  mkdirSync(folder);
  scratch.write(join(folder, "package.json"), { private: true, type: "module" });
  return folder;
}

/** Everything that needs a file of its own in an install: pi-mcp, jiti, the lent modules, and the workers and engines. */
export async function expectWorkingInstall(scratch: Scratch, bin: string) {
  scratch.write("note.txt", "from outside the checkout");
  const source = (name: string) => `import { z } from "zod";
    enum Word { Hello = "hello" }
    export function activate(pi: any) {
      pi.registerTool({ name: "${name}", description: "", parameters: z.object({ to: z.string() }),
        execute: (_: string, { to }: { to: string }) => ({ content: [{ type: "text", text: [Word.Hello, to, typeof process].join(" ") }] }) });
    }`;
  scratch.extension("typed.ts", source("typed"));
  scratch.write("boxed/index.ts", source("boxed"));
  scratch.write("boxed/package.json", {
    name: "boxed",
    type: "module",
    pi: { extensions: ["./index.ts"], permissions: [] },
  });
  expect(await runCommand(scratch, ["ext", "install", scratch.path("boxed")], { command: [bin] })).toMatchObject({
    code: 0,
  });

  const agent = await startAgent(scratch, { command: [bin], args: ["--model", "offline/scripted"] });
  expect(agent.initialized.agentCapabilities.mcpCapabilities).toMatchObject({ http: true, sse: true });
  const session = await agent.newSession({ mcpServers: [stdioServer("files", [FILESYSTEM_SERVER, scratch.project])] });
  const read = await session.call("mcp__files__read_text_file", { path: scratch.path("note.txt") });
  expect(read.output).toContain("from outside the checkout");
  expect((await session.call("typed", { to: "you" })).output).toBe("hello you object");
  expect((await session.call("boxed", { to: "you" })).output).toBe("hello you undefined");
  expect((await session.call("codemode", { code: "return 6 * 7" })).output).toContain("42");
  expect((await session.call("grep", { pattern: "outside" })).output).toContain("note.txt");
  expect(session.notices).toEqual([]);
}
