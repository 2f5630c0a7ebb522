import { describe, expect, it } from "vitest";
import { MCP_SERVERS_CHANGED, mcpServers } from "../../packages/pi-mcp/src/index.ts";
import { choose, createScratch, eventually, isAlive, runCommand, startAgent, startSession } from "../support/index.ts";
import { openHost } from "./support/host.ts";
import { stdioPeer } from "./support/peers.ts";

const offering = (scratch, tool, name = "s") => stdioPeer(scratch, name, { tools: [tool] });

describe("through the built command", () => {
  it("starts a project's server only once the project is trusted", async () => {
    const scratch = createScratch();
    const server = offering(scratch, "echo");
    scratch.write(".mcp.json", { mcpServers: { s: server.entry } });
    expect((await runCommand(scratch, ["run", "/mcp"])).stdout).toContain("There are no MCP servers");
    expect(server.events("start")).toEqual([]);
    const args = ["run", "--model", "offline/scripted", "--yes", "--trust-project", "call mcp__s__echo {}"];
    expect((await runCommand(scratch, args)).stdout).toContain('"tool":"echo"');
  });

  it("says which extension has claimed a server of the client", async () => {
    const scratch = createScratch();
    const taker = scratch.write("taker.mjs", `export const activate = (pi) => void pi.claimClientMcpServers(["db"]);`);
    const agent = await startAgent(scratch, { args: ["-e", taker] });
    const session = await agent.newSession({ mcpServers: [{ name: "db", command: "absent", args: [], env: [] }] });
    expect((await session.prompt("/mcp")).text).toBe("- `db` (from the client): claimed by the extension `taker`");
  });

  it("picks up an edited file on /reload, and restarts only what changed", async () => {
    const { scratch, model, session } = await startSession();
    const [kept, before, after] = ["kept", "before", "after"].map((tool) => offering(scratch, tool));
    for (const changing of [before, after]) {
      scratch.writeHome("mcp.json", { mcpServers: { a: kept.entry, b: changing.entry } });
      await session.prompt("/reload");
      await session.prompt("Go");
    }
    expect(model.lastRequest.toolNames.filter((name) => name.startsWith("mcp__"))).toEqual([
      "mcp__a__kept",
      "mcp__b__after",
    ]);
    expect(kept.events("start")).toHaveLength(1);
    await eventually(() => expect(isAlive(before.events("start")[0].pid)).toBe(false));
  });

  it("restarts no server of a file on a reopen, ends a removed one, and never starts an overridden one", async () => {
    const scratch = createScratch();
    const [home, overridden, project, removed] = [1, 2, 3, 4].map(() => offering(scratch, "echo"));
    scratch.writeHome("mcp.json", { mcpServers: { a: home.entry, b: overridden.entry, c: removed.entry } });
    scratch.write(".mcp.json", { mcpServers: { b: project.entry } });
    const agent = await startAgent(scratch, { args: ["--model", "offline/scripted"] });
    agent.handle("session/request_permission", choose("allow_always"));
    const first = await agent.newSession();
    expect((await first.call("mcp__b__echo")).status).toBe("completed");

    scratch.writeHome("mcp.json", { mcpServers: { a: home.entry, b: overridden.entry } });
    await agent.loadSession(first.id);
    expect((await (await agent.loadSession(first.id)).call("mcp__b__echo")).status).toBe("completed");
    expect([home, project, overridden].map((server) => server.events("start").length)).toEqual([1, 1, 0]);
    await eventually(() => expect(isAlive(removed.events("start")[0].pid)).toBe(false));
  });

  it("restarts a server on /reload when the values of its envFile have changed", async () => {
    const scratch = createScratch();
    const server = offering(scratch, "whoami");
    scratch.write(".env", "WHO=old");
    scratch.writeHome("mcp.json", { mcpServers: { s: { ...server.entry, envFile: ".env" } } });
    const session = await (await startAgent(scratch, { args: ["--model", "offline/scripted"] })).newSession();
    const whoami = async () => JSON.parse((await session.call("mcp__s__whoami")).output);
    const { pid } = await whoami();

    scratch.write(".env", "# A comment\nWHO=old");
    await session.prompt("/reload");
    expect(await whoami()).toMatchObject({ pid });
    scratch.write(".env", "WHO=new");
    await session.prompt("/reload");
    expect((await whoami()).env.WHO).toBe("new");
    await eventually(() => expect(isAlive(pid)).toBe(false));
  });

  it("takes VS Code's shape with --mcp, with its variables, folder and envFile", async () => {
    const scratch = createScratch();
    const { entry } = offering(scratch, "whoami");
    scratch.write("sub/.env", "\uFEFFFROM_FILE=1\r\nWHO=file\r\n");
    const server = {
      ...entry,
      type: "stdio",
      cwd: "${workspaceFolder}/sub",
      envFile: "sub/.env",
      env: { WHO: "${env:ME}" },
    };
    const file = scratch.write("servers.json", { servers: { s: server } });
    const args = ["run", "--model", "offline/scripted", "--yes", "--mcp", file, "call mcp__s__whoami {}"];
    const { stdout } = await runCommand(scratch, args, { env: { ME: "me" } });
    expect(JSON.parse(/\{.*\}/.exec(stdout)[0])).toMatchObject({
      cwd: scratch.path("sub"),
      env: { WHO: "me", FROM_FILE: "1" },
    });
  });
});

it("lets the client win a name, then the project, then the home folder", async () => {
  const scratch = createScratch();
  const entries = (tool, ...names) => Object.fromEntries(names.map((name) => [name, offering(scratch, tool).entry]));
  scratch.writeHome("mcp.json", { mcpServers: entries("home", "a", "c", "d", "off", "taken", "unwanted") });
  scratch.write(".mcp.json", { mcpServers: entries("project", "a", "b", "c") });
  scratch.write(".pi/mcp.json", { mcpServers: { ...entries("pi", "b"), off: { enabled: false } } });
  const host = await openHost(scratch, {
    trustProject: true,
    servers: [offering(scratch, "client", "a"), offering(scratch, "client", "taken")],
    before: [(pi) => pi.claimClientMcpServers(["taken"])],
    settings: { servers: { unwanted: { enabled: false } } },
  });
  expect(await host.toolNames()).toEqual(["mcp__a__client", "mcp__b__pi", "mcp__c__project", "mcp__d__home"]);
  expect(await host.mcp()).toMatch(/`off` .*turned off\n.*`unwanted` .*turned off/);
  expect(host.notices).toEqual([]);
});

it("reads a file as people save it, names an entry that cannot be used, and loads the rest", async () => {
  const scratch = createScratch();
  const good = JSON.stringify(offering(scratch, "echo").entry);
  scratch.writeHome(
    "mcp.json",
    `\uFEFF{ // mine\r\n"mcpServers": {\r\n"bad": { "command": "\${NOPE}" },\r\n"s": ${good},\r\n} }`,
  );
  const host = await openHost(scratch);
  expect(await host.toolNames()).toEqual(["mcp__s__echo"]);
  expect(host.noticeTexts()).toEqual([expect.stringMatching(/"bad" of .*mcp\.json cannot be used: .*NOPE is not set/)]);
});

it("gives the place of a syntax error, in a notice and in /mcp, and connects the client's servers", async () => {
  const scratch = createScratch();
  scratch.writeHome("mcp.json", '{\r\n  "mcpServers": { "a": { "command": "x" "args": [] } }\r\n}');
  const host = await openHost(scratch, { servers: [offering(scratch, "echo")] });
  expect(await host.toolNames()).toEqual(["mcp__s__echo"]);
  expect(host.noticeTexts()).toEqual([expect.stringMatching(/mcp\.json .*comma expected at line 2, column 41/)]);
  expect(await host.mcp()).toContain("line 2, column 41");
});

it("follows the servers of other extensions from turn to turn", async () => {
  const scratch = createScratch();
  const [first, second] = [offering(scratch, "first"), offering(scratch, "second")];
  let own = { x: first.entry, s: first.entry };
  let api: { events };
  const announced = [];
  const extension = (pi) => {
    api = pi;
    pi.on(mcpServers, ({ servers }) => ({ servers: { ...servers, ...own } }));
    pi.events.on("pi-mcp:servers", (names) => void announced.push(names.toSorted()));
  };
  const host = await openHost(scratch, { servers: [offering(scratch, "client")], before: [extension] });
  expect(await host.toolNames()).toEqual(["mcp__s__client", "mcp__x__first"]);

  own = { y: second.entry };
  api.events.emit(MCP_SERVERS_CHANGED);
  expect(await host.toolNames()).toEqual(["mcp__s__client", "mcp__y__second"]);
  await eventually(() => expect(first.events("start").map(({ pid }) => isAlive(pid))).toEqual([false]));
  expect(announced).toEqual([["s"], ["s", "x"], ["s", "y"]]);
});
