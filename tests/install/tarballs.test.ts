import { readFileSync } from "node:fs";
import { join } from "node:path";
import { publint } from "publint";
import { afterAll, beforeAll, expect, test } from "vitest";
import { needSandbox } from "../confine/support.ts";
import { startTask } from "../sessions/permissions-task.ts";
import { createScratch, runCommand, Scratch, startAgent, stdioServer } from "../support/index.ts";
import { emptyPackage, expectWorkingInstall, FILESYSTEM_SERVER, pack, run } from "./packs.ts";
import { serveRipgrep } from "./registry.ts";

const shelf = new Scratch();
let tarballs;
let registry;

beforeAll(async () => {
  tarballs = await pack(shelf.root, ["cli", "pi-mcp", "pi-plugins", "pi-twin", "pi-confine", "core", "harness"]);
  registry = await serveRipgrep(shelf.root);
});
afterAll(() => {
  registry.close();
  return shelf.dispose();
});

const npmInstall = (): string[] => ["install", registry.flag, "--no-audit", "--no-fund", "--no-update-notifier"];

test("pnpm: the command alone says that pi-mcp is missing, and adding that turns MCP on", async () => {
  const scratch = createScratch();
  const app = emptyPackage(scratch);
  const bin = join(app, "node_modules/.bin/pi-host");
  await run(app, "pnpm", ["add", registry.flag, tarballs.cli], scratch.env);

  const agent = await startAgent(scratch, { command: [bin] });
  expect(agent.initialized.agentCapabilities.mcpCapabilities).toMatchObject({ http: false, sse: false });
  const session = await agent.newSession({ mcpServers: [stdioServer("files", FILESYSTEM_SERVER)] });
  expect(await session.waitForNotice("files")).toMatch(/pi-mcp is missing.*beside pi-host/);

  await run(app, "pnpm", ["add", registry.flag, tarballs["pi-mcp"]], scratch.env);
  await expectWorkingInstall(scratch, bin);
});

test("npm, in a project", async () => {
  const scratch = createScratch();
  const app = emptyPackage(scratch);
  await run(app, "npm", [...npmInstall(), tarballs.cli, tarballs["pi-mcp"]], scratch.env);
  await expectWorkingInstall(scratch, join(app, "node_modules/.bin/pi-host"));
});

test("an installed pi-mcp needs no other package, so Node's own loader can import it", async () => {
  const scratch = createScratch();
  const app = emptyPackage(scratch);
  await run(app, "npm", [...npmInstall(), tarballs["pi-mcp"]], scratch.env);
  const script = 'import("pi-mcp").then(({ activate }) => console.log(typeof activate))';
  expect(await run(app, process.execPath, ["-e", script], scratch.env)).toContain("function");
});

test("pi-plugins works beside the command with no configuration", async () => {
  const scratch = createScratch();
  const app = emptyPackage(scratch);
  await run(app, "npm", [...npmInstall(), tarballs.cli, tarballs["pi-plugins"]], scratch.env);
  const guard = { matcher: "Read", hooks: [{ type: "command", command: "echo Not that one >&2; exit 2" }] };
  scratch.write(join(scratch.userHome, ".claude/settings.json"), { hooks: { PreToolUse: [guard] } });
  scratch.write("kit/commands/look.md", '---\ndescription: Looks\n---\ncall read {"path": "$ARGUMENTS"}');
  const command = [join(app, "node_modules/.bin/pi-host")];
  const prompt = (text: string) => runCommand(scratch, ["run", "--model", "offline/scripted", text], { command });

  expect(await prompt("/plugin install kit")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("It brings 1 command"),
    stderr: expect.stringContaining("put --yes inside the command"),
  });
  expect(await prompt("/plugin install kit --yes")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Installed kit"),
  });
  expect((await prompt("/kit:look a.txt")).stdout).toContain("Not that one");
});

test("with pi-confine beside the command, a real task asks no question", async (context) => {
  needSandbox(context);
  const scratch = createScratch();
  const app = emptyPackage(scratch);
  await run(app, "pnpm", ["add", registry.flag, tarballs.cli, tarballs["pi-confine"]], scratch.env);
  const work = await startTask(scratch, { command: [join(app, "node_modules/.bin/pi-host")] });
  expect(await work("First", "Second")).toEqual([]);
});

test("npm, globally", async () => {
  const scratch = createScratch();
  const prefix = join(scratch.root, "prefix");
  await run(
    scratch.root,
    "npm",
    [...npmInstall(), "-g", "--prefix", prefix, tarballs.cli, tarballs["pi-mcp"]],
    scratch.env,
  );
  await expectWorkingInstall(scratch, join(prefix, "bin/pi-host"));
});

test.each([
  ["cli", ["@agentclientprotocol/sdk", "tapable", "openai", "quickjs-wasi", "jiti"]],
  ["pi-mcp", ["@modelcontextprotocol/client", "zod"]],
  ["pi-plugins", ["yaml", "zod"]],
  ["pi-twin", ["zod"]],
  ["pi-confine", ["@anthropic-ai/sandbox-runtime"]],
  ["harness", ["quickjs-wasi", "yaml"]],
  ["core", []],
])("%s passes publint and carries its licences", async (name, bundled) => {
  const tarball = new Uint8Array(readFileSync(tarballs[name])).buffer;
  expect((await publint({ pack: { tarball }, strict: true, level: "warning" })).messages).toEqual([]);
  const read = (file: string) => run(shelf.root, "tar", ["-xOzf", tarballs[name], `package/${file}`]);
  expect(await read("LICENSE")).toContain("MIT License");
  const licences = bundled.length > 0 ? await read("dist/THIRD-PARTY-LICENSES.txt") : "";
  expect(bundled.filter((each) => !licences.includes(`\n== ${each} `))).toEqual([]);
});
