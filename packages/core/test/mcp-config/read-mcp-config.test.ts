import { describe, expect, it } from "vitest";
import { readMcpConfig } from "../../src/mcp-config/index.ts";

const variables = { TOKEN: "t0ken", EMPTY: "", HOME: "/home/me", NESTED: "${TOKEN}" };
const read = (config) => readMcpConfig(config, { env: (name) => variables[name], workspaceFolder: "/src/shop" });
const one = (entry) => read({ mcpServers: { s: entry } }).servers[0];

describe("shapes", () => {
  const entry = { command: "node", args: ["a.js"] };
  it.each([
    ["Claude and Cursor", { mcpServers: { s: entry } }],
    ["VS Code", { inputs: [], servers: { s: { type: "stdio", ...entry } } }],
    ["VS Code's settings", { mcp: { servers: { s: entry } } }],
    ["a bare map", { s: entry }],
    ["ACP entries", [{ name: "s", ...entry, env: [] }]],
    ["ACP entries under mcpServers", { mcpServers: [{ name: "s", ...entry }] }],
    ["other spellings", { mcp_servers: { s: { Type: "STDIO", Command: "node", ARGS: ["a.js"], env: null } } }],
  ])("reads %s", (_, config) => {
    expect(read(config).servers).toEqual([{ name: "s", transport: "stdio", ...entry, env: {}, options: {} }]);
  });

  it.each([
    [{ url: "https://a.test/mcp" }, "http"],
    [{ serverUrl: "https://a.test/mcp" }, "http"],
    [{ type: "streamableHttp", url: "https://a.test/mcp" }, "http"],
    [{ type: "sse", url: "https://a.test/mcp" }, "sse"],
  ])("reads the remote server %j", (entry, transport) => {
    expect(one(entry)).toEqual({ name: "s", transport, url: "https://a.test/mcp", headers: {}, options: {} });
  });

  it("takes unquoted numbers and flags as text", () => {
    expect(one({ command: "x", args: [8080], env: { DEBUG: true, GONE: null } })).toMatchObject({
      args: ["8080"],
      env: { DEBUG: "true" },
    });
  });

  it("keeps the options, and lists the servers that are off", () => {
    const config = read({
      mcpServers: {
        a: { command: "x", cwd: "~/a", exposure: "codemode", timeout: 5, autoApprove: [] },
        b: { url: "http://b.test", oauth: { client_id: "id", clientSecret: "${TOKEN}" } },
        c: { enabled: false },
        d: { command: "${UNSET}", disabled: true },
      },
    });
    expect(config.servers.map((server) => server.options)).toEqual([
      { cwd: "/home/me/a", exposure: "deferred", timeout: 5 },
      { oauth: { clientId: "id", clientSecret: "t0ken" } },
    ]);
    expect(config.disabled).toEqual(["c", "d"]);
  });

  it("finds no server in an empty configuration", () => {
    expect(read({}).servers).toEqual([]);
  });

  it.each([null, "text", { mcpServer: { s: entry } }, { mcpServers: 3 }])("refuses %j", (config) => {
    expect(() => read(config)).toThrow(/"mcpServers" or "servers"/);
  });
});

describe("other clients' fields", () => {
  const url = "https://a.test/mcp";
  const inFile = (path, entry) =>
    readMcpConfig({ mcpServers: { s: entry } }, { env: (name) => variables[name], workspaceFolder: "/", path })
      .servers[0];

  it.each([
    ["/p/.mcp.json", 600_000, 600],
    ["/p/.mcp.json", 1500, 1.5],
    ["/p/.mcp.json", 60, 60],
    ["C:\\p\\.pi\\mcp.json", 30_000, 30_000],
    ["/home/mcp.json", 30_000, 30],
    ["/home/mcp.json", 3600, 3600],
  ])("in %s, a timeout of %i is %d s", (path, timeout, seconds) => {
    expect(inFile(path, { url, timeout }).options).toEqual({ timeout: seconds });
  });

  it.each([
    [".mcp.json", { oauth: { callbackPort: 80 } }, { callbackPort: 80, callbackUrl: "http://localhost/callback" }],
    [".pi/mcp.json", { oauth: { callbackPort: 80 } }, { callbackPort: 80 }],
    [
      "mcp.json",
      { oauth: { scopes: ["a", "b"], redirectUri: "http://x" } },
      { scopes: "a b", callbackUrl: "http://x" },
    ],
    [
      "mcp.json",
      { auth: { CLIENT_ID: "id", CLIENT_SECRET: "${env:TOKEN}", scopes: ["a"] } },
      { clientId: "id", clientSecret: "t0ken", scopes: "a", callbackUrl: "http://localhost:8787/callback" },
    ],
  ])("in %s, reads the sign-in of %j", (path, entry, oauth) => {
    expect(inFile(path, { url, ...entry }).options).toEqual({ oauth });
  });

  it.each([
    [".pi/mcp.json", "$TOKEN-$$TOKEN-$!-${TOKEN}-$1", "t0ken-$TOKEN-!-t0ken-$1"],
    [".mcp.json", "$TOKEN", "$TOKEN"],
    [".mcp.json", "!secret", "!secret"],
    ["mcp.json", "Bearer $TOKEN", "Bearer t0ken"],
    ["mcp.json", "pa$$TOKEN", "pa$$TOKEN"],
    ["mcp.json", "$UNSET", "$UNSET"],
  ])("in %s, the value %s is %s", (path, given, expected) => {
    expect(inFile(path, { command: "x", env: { A: given } }).env).toEqual({ A: expected });
  });

  it("reads Copilot's local server, with its list of tools", () => {
    const read = (tools) => inFile(".mcp.json", { type: "local", command: "x", tools });
    expect(read(["a"])).toMatchObject({ transport: "stdio", command: "x", options: { includeTools: ["a"] } });
    expect([["*"], { a: true }].map((tools) => read(tools).options.includeTools)).toEqual([undefined, undefined]);
  });

  it("keeps commands apart from texts, except in an editor's entries", () => {
    const entry = { url, headers: { A: "!a", B: "b" }, oauth: { clientSecret: "!c" }, headersHelper: "d" };
    expect(inFile(".pi/mcp.json", entry)).toMatchObject({
      headers: { B: "b" },
      options: { oauth: {}, commands: { headers: { A: "a" }, clientSecret: "c", headersJson: "d" } },
    });
    const [literal] = read([{ name: "s", ...entry, headers: [{ name: "Authorization", value: "!a" }] }]).servers;
    expect([literal.headers, literal.options.commands]).toEqual([{ Authorization: "!a" }, undefined]);
  });
});

describe("variables", () => {
  it.each([
    ["${TOKEN}/${env:TOKEN}", "t0ken/t0ken"],
    ["${UNSET:-a b}${EMPTY:-c}${TOKEN:-d}${env:UNSET:-}", "a bct0ken"],
    ["${workspaceFolder} ${workspaceFolderBasename} ${userHome}", "/src/shop shop /home/me"],
    ["${NESTED}", "${TOKEN}"],
    ["$TOKEN ${1} ${file%.*} a~", "$TOKEN ${1} ${file%.*} a~"],
  ])("turns %s into %s", (given, expected) => {
    expect(one({ command: "x", args: [given] }).args).toEqual([expected]);
  });

  it("leaves ACP entries literal", () => {
    const [server] = read([{ name: "s", command: "x", env: [{ name: "A", value: "${HOME}" }] }]).servers;
    expect(server.env).toEqual({ A: "${HOME}" });
  });
});

it.each([
  ["marker", /must be an object/],
  [{}, /"command" or a "url"/],
  [{ command: "x", args: "marker" }, /args: must be a list/],
  [{ command: "x", env: ["A=marker"] }, /env: must map names to values/],
  [{ type: "marker", url: "http://a.test" }, /type: must be one of stdio, http, sse/],
  [{ url: "marker.test/mcp" }, /must start with http/],
  [{ command: "x", args: ["marker${UNSET}"] }, /UNSET is not set/],
  [{ command: "x", env: { A: "${input:api-key}" } }, /only VS Code can fill in \$\{input:api-key\}/],
])("names the fault of %j without its values, and reads the rest", (bad, reason) => {
  const { servers } = read({ mcpServers: { bad, good: { command: "x" } } });
  expect(servers).toMatchObject([{ name: "bad", reason: expect.stringMatching(reason) }, { command: "x" }]);
  expect(servers[0].reason).not.toContain("marker");
});
