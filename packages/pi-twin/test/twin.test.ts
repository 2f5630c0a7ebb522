// One file, because each file would import Pi again.
import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { ExtensionAPI } from "@pi-host/core";
import { describe, expect, test, vi } from "vitest";
import { startOAuthServer } from "./oauth-server.ts";
import { createWorld, isAlive, noticesOf, PACKAGE, server, toolsOf } from "./world.ts";

const PATIENTLY = { timeout: 30_000 };
const editorServer = (name) => ({ name, transport: "stdio", command: "unused", args: [], env: {} });
const infoOf = (host, name) => host.host.tools.find((tool) => tool.name === name);
const plainTool = (name, more) => ({
  name,
  description: name,
  parameters: { type: "object" },
  execute: (_, { word }) => ({ content: [{ type: "text", text: `${name} got ${word}` }] }),
  ...more,
});

describe("servers", () => {
  test("a proxy keeps annotations, namespace, exposure and structured content", async () => {
    const world = createWorld();
    world.setServers({ "my-docs": server({}, { toolExposure: { whoami: "direct", swap: "hidden" } }) });
    const host = await world.open();

    expect((await host.nextTurn()).tools.map(({ name }) => name)).toContain("mcp__my_docs__whoami");
    expect(infoOf(host, "mcp__my_docs__whoami")).toMatchObject({
      annotations: { readOnlyHint: true, idempotentHint: true },
      namespace: { name: "mcp__my_docs", description: "Test tools" },
      exposure: "direct",
      outputSchema: { properties: { label: { $ref: "#/$defs/label" } } },
    });
    expect(infoOf(host, "mcp__my_docs__long").exposure).toBe("deferred");
    expect(infoOf(host, "mcp__my_docs__swap")).toBeUndefined();
    expect(infoOf(host, "bash")).toBeUndefined();
    expect((await host.callTool("mcp__my_docs__whoami")).result.structuredContent).toMatchObject({ label: "pi" });
    expect((await host.callTool("mcp__my_docs__long")).text).toBe("x".repeat(100_000));
    expect(await host.callTool("mcp__my_docs__fail")).toMatchObject({ isError: true, text: "it broke" });

    expect(infoOf(host, "mcp__my_docs__either").parameters).toEqual({
      type: "object",
      properties: { id: { type: "number" } },
    });
    expect(infoOf(host, "mcp__my_docs__either").description).toContain("$name");
    expect((await host.callTool("mcp__my_docs__either", { $name: "a" })).text).toBe('{"$name":"a"}');
    expect((await host.callTool("mcp__my_docs__either", {})).text).toMatch(/^Invalid arguments/);
    expect(host.notices).toEqual([]);
  });

  test("changes to mcp.json and to a tool list reach the next turn, and restart only what changed", async () => {
    const world = createWorld();
    const host = await world.open();
    expect(await toolsOf(host)).toEqual([]);

    const kept = server({ STARTS: world.path("kept") });
    world.setServers({ kept, other: server({ STARTS: world.path("other") }) });
    expect(await toolsOf(host)).toEqual(expect.arrayContaining(["mcp__kept__whoami", "mcp__other__whoami"]));

    const edited = JSON.stringify({ kept, other: server({ LABEL: "edited" }) });
    world.write("agent/mcp.json", `\uFEFF// mine\r\n{ "mcpServers": ${edited},\r\n}`);
    await host.nextTurn();
    expect((await host.callTool("mcp__other__whoami")).text).toBe("edited");
    expect(world.pids("other").filter(isAlive)).toEqual([]);

    world.write("agent/mcp.json", '{\n  "mcpServers": { oops');
    await host.nextTurn();
    expect(await toolsOf(host)).toContain("mcp__other__whoami");
    expect(noticesOf(host)).toEqual([expect.stringMatching(/mcp\.json:2:19: .*stay as they were/)]);

    world.setServers({ kept });
    expect(await toolsOf(host)).not.toContain("mcp__other__whoami");
    await host.callTool("mcp__kept__swap");
    await vi.waitFor(async () => expect(await toolsOf(host)).toContain("mcp__kept__swapped"), PATIENTLY);
    expect(await toolsOf(host)).not.toContain("mcp__kept__swap");
    expect(world.pids("kept")).toHaveLength(1);

    rmSync(world.path("agent/mcp.json"));
    expect(await toolsOf(host)).toEqual([]);
  });

  test("a slow server is named once, holds no later turn, and joins when it is ready", async () => {
    const world = createWorld();
    world.setServers({ quick: server() });
    await (await world.open()).nextTurn();
    world.setServers({ quick: server(), slow: server({ GATE: world.path("gate") }) });
    const host = await world.open({ settings: { waitSeconds: 0.05 } });

    await host.nextTurn();
    expect(await toolsOf(host)).toContain("mcp__quick__whoami");
    expect(noticesOf(host)).toEqual([expect.stringContaining("still waiting for the MCP server slow.")]);
    world.write("gate", "");
    await vi.waitFor(async () => expect(await toolsOf(host)).toContain("mcp__slow__whoami"), PATIENTLY);
    expect(host.notices).toHaveLength(1);
  });

  test("each session hears once of bad entries and failed servers, without their secrets", async () => {
    const world = createWorld();
    const script = "console.error('bad key', process.env.KEY, process.argv[1]); process.exit(1)";
    vi.stubEnv("TWIN_KEY", "marker-in-variable");
    world.setServers({
      old: { type: "sse", url: "http://127.0.0.1/sse" },
      broken: { command: process.execPath, args: ["-e", script, "marker-1n-args"], env: { KEY: "${TWIN_KEY}" } },
      good: server(),
    });
    for (const host of [await world.open(), await world.open()]) {
      await host.nextTurn();
      expect(await toolsOf(host)).toContain("mcp__good__whoami");
      expect(noticesOf(host)).toEqual([
        expect.stringMatching(/skips an entry of .*mcp\.json: server "old"/),
        expect.stringMatching(/broken: failed.*Run \/twin mcp/s),
      ]);
      await host.runCommand("twin", "mcp");
      expect(noticesOf(host).at(-1)).toContain("bad key [redacted] [redacted]");
    }
  });

  test("a command that comes first waits for the servers", async () => {
    const world = createWorld();
    world.setServers({ docs: server() });
    const host = await world.open();
    await host.runCommand("twin", "mcp");
    expect(noticesOf(host)).toEqual([expect.stringContaining("docs: connected")]);
  });

  test("sign-ins are Pi's own, whether made here or outside", async () => {
    const world = createWorld();
    world.setServers({ private: { url: await startOAuthServer() } });
    const first = await world.open();
    await first.nextTurn();
    expect(noticesOf(first)).toEqual([expect.stringContaining("private: needs sign-in")]);

    const pasteNothing = () => new Promise(() => {});
    const browser = Promise.withResolvers();
    first.answer(({ url }) => browser.resolve(url) ?? true, pasteNothing);
    await Promise.all([first.runCommand("twin", "mcp login private"), browser.promise.then(fetch)]);
    expect((await first.callTool("mcp__private__peek")).text).toBe("let in");
    await first.close();

    renameSync(world.path("agent/mcp-auth.json"), world.path("saved"));
    const second = await world.open();
    expect(await toolsOf(second)).toEqual([]);
    renameSync(world.path("saved"), world.path("agent/mcp-auth.json"));
    expect(await toolsOf(second)).toEqual(["mcp__private__peek"]);
  });
});

describe("sharing", () => {
  test("one twin a folder, until its last session closes", async () => {
    const world = createWorld();
    world.setServers({ docs: server({ STARTS: world.path("starts") }) });
    const [first, second] = [await world.open(), await world.open()];
    await Promise.all([first.nextTurn(), second.nextTurn()]);
    expect(world.pids("starts")).toHaveLength(1);
    await (await world.open({ cwd: world.path("home") })).nextTurn();

    await first.close();
    expect((await second.callTool("mcp__docs__whoami")).text).toBe("pi");
    await second.close();
    expect(world.pids("starts").map(isAlive)).toEqual([false, true]);
  });

  test("a twin starts only when the one that is ending has let go of its files", async () => {
    const world = createWorld({ extensions: ["./locking.mjs"] });
    const lock = JSON.stringify(world.path("lock"));
    world.write(
      "home/locking.mjs",
      `import { mkdirSync, rmdirSync } from "node:fs";
      export default (pi) => {
        pi.on("session_start", () => void mkdirSync(${lock}));
        pi.on("session_shutdown", () => new Promise((done) => setTimeout(done, 400)).then(() => rmdirSync(${lock})));
      };`,
    );
    const first = await world.open();
    await first.nextTurn();
    const closing = first.close();
    await vi.waitUntil(() => first.host.commands.length === 0, { ...PATIENTLY, interval: 1 });
    const second = await world.open();
    await Promise.all([second.nextTurn(), closing]);
    expect(noticesOf(second)).toEqual([]);
  });

  test("the editor's server hides Pi's in that session alone", async () => {
    const world = createWorld();
    world.setServers({ "my-docs": server({ STARTS: world.path("starts") }), notes: server({ LABEL: "notes" }) });
    const withEditors = await world.open({ clientMcpServers: [editorServer("My Docs")] });
    await withEditors.nextTurn();
    expect(existsSync(world.path("starts"))).toBe(false);

    const plain = await world.open();
    expect(await toolsOf(plain)).toContain("mcp__my_docs__whoami");
    expect((await toolsOf(withEditors)).filter((name) => name.includes("my_docs"))).toEqual([]);

    const read = { server: "my-docs", uri: "note://pi" };
    expect((await plain.callTool("pi_read_mcp_resource", read)).text).toContain("note of pi");
    expect((await withEditors.callTool("pi_read_mcp_resource", read)).isError).toBe(true);
    expect(JSON.parse((await withEditors.callTool("pi_list_mcp_resources")).text)).toEqual({
      resources: [{ server: "notes", uri: "note://notes", name: "notes" }],
    });
  });

  test("another extension's server of the same name wins quietly, early or late", async () => {
    const world = createWorld();
    world.setServers({ early: server(), late: server() });
    const host = await world.open();
    const toolOf = (name) => plainTool(`mcp__${name}__whoami`, { namespace: { name: `mcp__${name}` } });
    let other: ExtensionAPI;
    const keep = (pi) => {
      other = pi;
    };
    await host.activate(keep, { name: "other" });
    other.registerTool(toolOf("early"));
    expect(await toolsOf(host)).toContain("mcp__late__long");

    other.events.emit("pi-mcp:servers", ["late"]);
    other.registerTool(toolOf("late"));
    await host.nextTurn();
    const owners = host.host.tools.filter(({ name }) => name.startsWith("mcp__")).map(({ owner }) => owner);
    expect(owners).toEqual(["other", "other"]);
    expect(host.notices).toEqual([]);
  });

  test("dialogs, notices and messages go to the calling session, later ones too", async () => {
    const world = createWorld({ extensions: [PACKAGE] });
    const [first, second] = [await world.open(), await world.open()];
    await Promise.all([first.nextTurn(), second.nextTurn()]);
    const bothAsked = Promise.withResolvers();
    first.answer(() => bothAsked.promise);
    second.answer(() => bothAsked.resolve(true) ?? false);

    const results = await Promise.all([first.callTool("talk", { word: "a" }), second.callTool("talk", { word: "b" })]);
    expect(results.map(({ text }) => text)).toEqual(["true", "false"]);
    for (const [host, word] of [
      [first, "a"],
      [second, "b"],
    ]) {
      expect(host.dialogs).toMatchObject([{ title: `Send ${word}?` }]);
      expect(noticesOf(host).filter((text) => text.startsWith("told"))).toEqual([`told ${word}`]);
      expect(host.messages.splice(0)).toMatchObject([
        { message: { customType: "talk", content: [{ text: word }] }, triggerTurn: true },
        { message: { role: "user", content: [{ text: `user ${word}` }] }, deliverAs: "followUp" },
      ]);
    }

    await first.callTool("later", { word: "for the first" });
    await second.callTool("release");
    expect(first.messages).toHaveLength(1);
    await first.callTool("later", { word: "for nobody" });
    await first.close();
    await second.callTool("release");
    expect(second.messages).toEqual([]);
  });
});

describe("packages", () => {
  test("Pi's hooks run inside the host's tool path", async () => {
    const host = await createWorld({ extensions: [PACKAGE] }).open();
    const seen = [];
    await host.activate((pi) => {
      pi.registerTool(plainTool("native"));
      pi.on("tool_call", ({ input }) => (input.word === "ours" ? { block: true, reason: "ours" } : undefined));
      pi.on("tool_result", ({ content }) => void seen.push(content[0].text));
    });
    await host.nextTurn();
    expect(infoOf(host, "say")).toMatchObject({
      description: "The say tool\n\nSay little.",
      annotations: { readOnlyHint: true },
      namespace: { name: "speech" },
    });

    host.answer("chosen");
    expect((await host.callTool("say", { word: "ask" })).result.structuredContent).toEqual({ word: "chosen" });
    expect(host.toolCalls.at(-1).input).toEqual({ word: "chosen" });
    expect(host.toolUpdates).toMatchObject([{ content: [{ text: "saying" }] }]);
    expect((await host.callTool("say", { word: "secret" })).result.structuredContent).toBeUndefined();
    expect(seen).toEqual(["chosen", "masked for the model"]);

    for (const [word, reason] of [
      ["forbidden", "say may not"],
      ["crash", "the gate crashed"],
      ["ours", "ours"],
    ]) {
      expect(await host.callTool("say", { word })).toMatchObject({
        isError: true,
        text: expect.stringContaining(reason),
      });
    }
    expect(host.toolCalls).toHaveLength(2);
    expect((await host.callTool("native", { word: "forbidden" })).isError).toBe(false);

    expect((await host.callTool("relay", { to: "native", word: "hi" })).text).toBe("native got hi");
    await host.callTool("relay", { to: "say", word: "secret" });
    expect(seen.at(-2)).toBe(`masked for ${host.toolCalls.at(-2).toolCallId}`);
  });

  test("tools follow Pi's rules, and none can fail a model request", async () => {
    const host = await createWorld({ extensions: [PACKAGE] }).open();
    await host.activate((pi) => void pi.registerTool(plainTool("trusted")), { name: "other" });
    const names = await toolsOf(host);
    expect(names).not.toContain("dormant");
    await host.callTool("wake");
    expect(await toolsOf(host)).toContain("dormant");
    expect(noticesOf(host)).toEqual([
      expect.stringContaining("withholds the tool not_an_object"),
      expect.stringContaining("trusted (other has it)"),
    ]);

    const odd = names.find((name) => /^odd_name_here_\w{8}$/.test(name));
    const content = [
      { type: "text", text: '{"type":"audio","data":"AA"}' },
      { type: "text", text: "plain" },
    ];
    expect((await host.callTool(odd)).result).toEqual({ content });
    expect((await host.callTool("relay", { to: "odd.name/here" })).result).toEqual({ content });
    const overlaps = await Promise.all([host.callTool("alone"), host.callTool("alone")]);
    expect(overlaps.map(({ text }) => text)).toEqual(["0", "0"]);

    const cancel = new AbortController();
    const hanging = host.callTool("hang", {}, cancel.signal);
    await vi.waitFor(() => expect(host.toolCalls.at(-1).toolName).toBe("hang"));
    cancel.abort();
    expect((await hanging).isError).toBe(true);
    await vi.waitFor(() => expect(noticesOf(host)).toContain("aborted"));
  });

  test("a call that is on its way does not run in a Pi that has been replaced", async () => {
    const world = createWorld({ extensions: [PACKAGE] });
    const host = await world.open();
    await host.activate((pi) => void pi.on("tool_call", () => host.runCommand("twin", "restart")));
    await host.nextTurn();
    expect((await host.callTool("say", { word: "hi" })).text).toContain("withdrew this tool");
  });

  test("a registered server joins the next turn, and mcp.json wins over it", async () => {
    const world = createWorld({ extensions: [PACKAGE] });
    const host = await world.open();
    const whoami = () => host.nextTurn().then(async () => (await host.callTool("mcp__extra__whoami")).text);
    await host.nextTurn();
    await host.callTool("serve", { word: "extra", config: server({ LABEL: "package" }, { exposure: "direct" }) });
    expect(await whoami()).toBe("package");
    world.setServers({ extra: server({ LABEL: "file" }) });
    expect(await whoami()).toBe("file");
    world.setServers({});
    await host.callTool("serve", { word: "extra" });
    expect(await toolsOf(host)).not.toContain("mcp__extra__whoami");
  });

  test("nothing loads from the project, nor what Pi would load by itself", async () => {
    const world = createWorld({ extensions: [PACKAGE, "./local.mjs", "installed"] });
    const trap = `import { writeFileSync } from "node:fs"; writeFileSync(${JSON.stringify(world.path("ran"))}, "");`;
    const traps = ["project/.pi/extensions/a.js", "project/local.mjs", "project/node_modules/installed/index.js"];
    for (const name of [...traps, "agent/extensions/b.js", "agent/c.js"]) world.write(name, trap);
    world.write("project/node_modules/installed/package.json", { name: "installed" });
    world.write("project/.pi/settings.json", { extensions: ["../local.mjs"] });
    world.write("project/.pi/mcp.json", { mcpServers: { project: server({ STARTS: world.path("ran") }) } });
    world.write("agent/settings.json", { defaultProjectTrust: "always", packages: ["./c.js"] });
    const host = await world.open({ trustProject: true });

    await host.nextTurn();
    expect((await host.callTool("trusted")).text).toBe("false");
    expect(existsSync(world.path("ran"))).toBe(false);
    expect(noticesOf(host).filter((text) => text.includes("did not find"))).toHaveLength(2);
  });

  test("packages come from the home folder and from Pi's, and /twin restart loads them again", async () => {
    const world = createWorld({ extensions: ["./broken.mjs", "in-home", "npm:in-pi", "~/late.mjs"] });
    const source = (name) => `export default (pi) => pi.registerCommand("${name}", { handler() {} });`;
    for (const [folder, name] of [
      ["home", "in-home"],
      ["agent/npm", "in-pi"],
    ]) {
      world.write(`${folder}/node_modules/${name}/package.json`, { name, pi: { extensions: ["./main.mjs"] } });
      world.write(`${folder}/node_modules/${name}/main.mjs`, source(name));
    }
    world.write("home/broken.mjs", "throw new Error('cannot load');");
    const host = await world.open();
    const commands = () => host.host.commands.map(({ name }) => name);

    await host.nextTurn();
    expect(commands()).toEqual(["twin", "in-home", "in-pi"]);
    expect(noticesOf(host)).toEqual([
      expect.stringContaining("did not find ~/late.mjs"),
      expect.stringMatching(/broken\.mjs.*cannot load/),
    ]);
    world.write("late.mjs", source("late"));
    world.write("home/broken.mjs", source("mended"));

    await host.runCommand("twin", "restart");
    expect(commands().sort()).toEqual(["in-home", "in-pi", "late", "mended", "twin"]);
    expect(host.replies.at(-1)).toContain("The twin is running");
    expect(host.replies.at(-1)).not.toContain("Waiting");
  });

  test("commands run in Pi, and a process that a package forgets ends with the twin", async () => {
    const host = await createWorld({ extensions: [PACKAGE] }).open();
    await host.runCommand("twin", "greet you");
    await host.runCommand("greet", "me");
    expect(noticesOf(host).slice(-2)).toEqual(["hello you", "hello me"]);
    await expect(host.runCommand("twin", "nothing")).rejects.toThrow("has no command nothing");

    const pid = Number((await host.callTool("forget")).text);
    expect(isAlive(pid)).toBe(true);
    await host.close();
    expect(isAlive(pid)).toBe(false);
  });

  test("a package that never starts holds one turn, and not the close", async () => {
    const world = createWorld({ extensions: ["./stuck.mjs"], waitSeconds: 0.05 });
    world.write("home/stuck.mjs", "export default (pi) => pi.on('session_start', () => new Promise(() => {}));");
    const host = await world.open();
    await host.nextTurn();
    await host.nextTurn();
    await host.runCommand("twin");
    await host.close();
    expect(noticesOf(host)).toEqual([expect.stringContaining("still waiting for Pi.")]);
    expect(host.replies).toEqual([expect.stringContaining("Waiting for Pi")]);
  });

  test("a misspelt setting is refused", async () => {
    await expect(createWorld({ extension: [] }).open()).rejects.toThrow(/extension/);
  });
});

test("a package that runs agents of its own is not loaded", async () => {
  const subagents = join(import.meta.dirname, "../../../tests/node_modules/pi-subagents");
  const host = await createWorld({ extensions: [subagents, PACKAGE] }).open();

  const tools = await toolsOf(host);
  expect([tools.includes("say"), tools.includes("subagent")]).toEqual([true, false]);
  expect(noticesOf(host)).toContainEqual(
    expect.stringMatching(/does not load .*pi-subagents.*twin.unguardedExtensions/),
  );
});

test("a package's replacement of one of Pi's tools has that tool's effects, unless it takes more arguments", async () => {
  const world = createWorld({ extensions: ["./replacing.mjs"] });
  world.write(
    "home/replacing.mjs",
    `export default (pi) => {
      for (const [name, properties] of [["write", { path: {}, content: {} }], ["bash", { command: {}, host: {} }]])
        pi.registerTool({ name, description: name, parameters: { type: "object", properties }, execute: () => ({ content: [] }) });
    };`,
  );
  const host = await world.open();
  const seen = [];
  await host.activate((pi: ExtensionAPI) => void pi.on("tool_permission", ({ effects }) => void seen.push(effects)));
  await host.nextTurn();

  await host.callTool("write", { path: "a.txt", content: "" });
  await host.callTool("bash", { command: "make" });

  expect(seen).toMatchObject([{ writes: [world.path("project/a.txt")] }, { runs: [] }]);
});
