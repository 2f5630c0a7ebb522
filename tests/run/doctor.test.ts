import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesystemServer } from "../acp/real-servers.ts";
import { createScratch, runCommand, type Scratch, spawnCommand, startModel } from "../support/index.ts";

const KEY = "sk-a-key-that-must-stay-secret";
const node = (code: string, env = {}) => ({ command: process.execPath, args: ["-e", code], env });
const marks = (scratch: Scratch) =>
  `process.getBuiltinModule("fs").writeFileSync(${JSON.stringify(scratch.path("ran"))}, "")`;

async function doctor(scratch: Scratch, ...args: string[]) {
  const { code, stdout, stderr } = await runCommand(scratch, ["doctor", "--json", ...args]);
  const lines = JSON.parse(stdout).findings.map(
    ({ check, status, message, advice = "" }) => `${check} ${status}: ${message} ${advice}`,
  );
  return { code, output: stdout + stderr, report: lines.join("\n") };
}

function setKey(scratch: Scratch, apiKey: string) {
  const { providers } = JSON.parse(scratch.read(join(scratch.home, "models.json")));
  scratch.writeHome("models.json", { providers: { test: { ...providers.test, apiKey } } });
}

test("a sound setup passes, an untrusted project runs nothing, and no session is left", async () => {
  const scratch = createScratch();
  const model = await startModel(scratch);
  const { command, args } = filesystemServer(scratch.project);
  scratch.writeHome("mcp.json", { mcpServers: { files: { command, args } } });
  scratch.extension("mine.mjs", 'export const activate = (pi) => { console.log("noise"); };');
  scratch.write(".pi/extensions/theirs.mjs", `${marks(scratch)}; export const activate = () => {};`);
  scratch.write(".mcp.json", { mcpServers: { theirs: node(marks(scratch)) } });

  const { code, stdout } = await runCommand(scratch, ["doctor"]);

  expect(stdout).toMatch(/^Model\n +ok +test\/model has its credential from the apiKey of test in models\.json/m);
  expect(stdout).toMatch(/ok +\S+ is bash \d.*ok +ripgrep \d.*ok +mine runs.*ok +files is connected, with \d+ tools/s);
  expect(stdout).toMatch(/warning +This project is not trusted.*theirs\.mjs.*--trust-project/);
  expect(stdout).toMatch(/\n0 failures, 1 warning\.\n$/);
  expect(stdout).not.toContain("noise");
  expect(code).toBe(0);
  expect(scratch.exists("ran")).toBe(false);
  expect(model.requests).toEqual([]);
  expect(readdirSync(join(scratch.home, "sessions"))).toEqual([]);
});

test("each fault is named once with what to do, and no secret is printed", async () => {
  const scratch = createScratch();
  const model = await startModel(scratch);
  setKey(scratch, `!echo ${KEY}`);
  model.reply({ error: { status: 401, message: `Incorrect API key: ${KEY}` } });
  scratch.settings({ modle: "x", extensions: { "builtin-tools": { shellPath: scratch.path("no-shell") } } });
  chmodSync(scratch.writeHome("auth.json", { version: 1, providers: {} }), 0o644);
  scratch.extension("broken.mjs", "export const activate = () => { throw new Error('no luck'); };");
  const dies = node("console.error('bad token', process.env.API_TOKEN); process.exit(3)", { API_TOKEN: `${KEY}-2` });
  scratch.writeHome("mcp.json", { mcpServers: { dies, empty: {} } });
  const editors = scratch.write("editor.json", { mcpServers: { blank: {} } });

  const { code, output, report } = await doctor(scratch, "--ask-model", "--mcp", editors, "--trust-project");

  expect(report.split("\n").filter((line) => !/^\w+ ok/.test(line))).toEqual(
    [
      /^settings warning: Other users may read .*auth\.json.*600/,
      /^model failed: test\/model refused the credentials.*pi-host login/,
      /^shell failed: .*no-shell.*shellPath/,
      /^extensions failed: Extension broken did not start: no luck.*remove .*broken\.mjs/,
      /^servers failed: dies is not connected: .*bad token.*mcp\.json.*Its log is/,
      /^servers failed: empty cannot be used/,
      /^servers failed: blank cannot be used/,
      /^notices warning: Nothing reads .*modle/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(output).not.toContain(KEY);
  expect(code).toBe(1);
});

test("every broken file is named without its content, and a missing key says how to sign in", async () => {
  const scratch = createScratch();
  expect(await doctor(scratch)).toMatchObject({
    code: 1,
    report: expect.stringMatching(/model failed: .*pi-host login/),
  });

  scratch.write(".pi/permissions.json", '{ "deny": [');
  expect((await doctor(scratch, "--trust-project")).report).toMatch(
    /session failed: .*permissions\.json:1.* Mend or remove it/,
  );

  scratch.writeHome("settings.json", '{ "mode": "wild" }');
  expect((await doctor(scratch)).report).toContain('There is no mode "wild"');

  scratch.writeHome("settings.json", '{ "mode": 1 }');
  scratch.writeHome("models.json", `{ "providers": { "a": { "apiKey": ${KEY} } } }`);
  scratch.writeHome("auth.json", `{ "version": 1, "providers": { "a": "${KEY}" } }`);
  const { code, output, report } = await doctor(scratch);
  expect(report).toMatch(
    /^settings failed: .*settings\.json: mode.*\n.*models\.json:1:.*\n.*auth\.json.*\nsession skipped/,
  );
  expect(output).not.toContain(KEY);
  expect(code).toBe(1);
});

test("a silent server, key command and extension end at --timeout, and Ctrl-C leaves nothing behind", async () => {
  const scratch = createScratch();
  await startModel(scratch);
  setKey(scratch, "!sleep 600");
  scratch.writeHome("mcp.json", { mcpServers: { silent: node("setInterval(() => {}, 1000)") } });
  const interrupted = spawnCommand(scratch, ["doctor"]);
  await interrupted.stdout.waitFor("Settings");
  interrupted.child.kill("SIGINT");
  expect((await interrupted.finished).code).toBe(130);

  const stuck = scratch.write("stuck.mjs", "await new Promise(() => {});");
  const { code, report } = await doctor(scratch, "--timeout", "3");
  expect(report).toMatch(/model failed: There was no answer within 3 s/);

  expect(report).toMatch(/servers failed: silent has not started within 3 s/);
  expect(code).toBe(1);
  const late = await doctor(scratch, "--timeout", "2", "-e", stuck, "--model", "offline/scripted");
  expect(late.report).toMatch(/session failed: .*extensions failed: stuck is still starting.*servers skipped/s);
  expect(readdirSync(join(scratch.home, "sessions"))).toEqual([]);
});

test("an extension's endless loop ends the doctor, which names its place", async () => {
  const scratch = createScratch();
  scratch.extension("spinner.mjs", "for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);");
  const { signal, stderr } = await runCommand(scratch, ["doctor", "--timeout", "1"]);
  expect({ signal, stderr }).toEqual({ signal: "SIGKILL", stderr: expect.stringMatching(/blocked .*spinner\.mjs/) });
});

test("models lists an extension's provider and the default, starts no server, and prints no key", async () => {
  const scratch = createScratch();
  await startModel(scratch, { models: [{ reasoning: true, cost: { input: 3, output: 15 } }] });
  setKey(scratch, KEY);
  const provider = { api: "openai-completions", baseUrl: "http://127.0.0.1:1/v1", models: [{ id: "small" }] };
  scratch.extension(
    "local.mjs",
    `export const activate = (pi) => { pi.registerProvider("local", ${JSON.stringify(provider)}); };`,
  );
  scratch.writeHome("mcp.json", { mcpServers: { mine: node(marks(scratch)) } });
  const models = async (...args: string[]) => (await runCommand(scratch, ["models", ...args])).stdout;

  expect(await models()).toMatch(
    /^MODEL .*\ntest\/model +200K +\$3 \/ \$15 +default, thinks, images\nlocal\/small .*\noffline\/scripted .*not a language model\n$/,
  );
  const all = await models("--all", "--json");
  expect(all).not.toContain(KEY);
  expect(JSON.parse(all).models[0]).toMatchObject({
    id: "test/model",
    isDefault: true,
    cost: { input: 3, output: 15 },
  });
  expect(await models("--all", "Anthropic/", "sonnet")).toMatch(
    /^MODEL .*\n(\S*anthropic\/.*sonnet.*no credentials\n)+$/i,
  );
  expect(scratch.exists("ran")).toBe(false);
});
