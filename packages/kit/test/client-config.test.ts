import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { CLIENTS, describeClientConfig } from "../src/api/client-config.ts";

const awkward = `/opt/it's "a" $HOME\\pi-host.js`;
const stdio = { command: "/bin/node", args: [awkward, "api", "serve"], env: { PI_HOST_HOME: "/a b" } };
const http = { url: "http://127.0.0.1:1/mcp", headers: { Authorization: "Bearer YOUR_TOKEN" } };

test.each([
  [stdio, ["--env", "PI_HOST_HOME=/a b", "--", "/bin/node", awkward, "api", "serve"]],
  [http, ["--transport", "http", http.url, "--header", "Authorization: Bearer YOUR_TOKEN"]],
])("a shell reads Claude Code's command as it was meant", (connection, words) => {
  const script = `claude() { printf '%s\\n' "$@"; }; ${describeClientConfig("claude-code", connection)}`;
  const { stdout } = spawnSync("sh", ["-c", script], { encoding: "utf8" });
  expect(stdout.trimEnd().split("\n")).toEqual(["mcp", "add", "pi-host-api", ...words]);
});

test("Codex gets TOML", () => {
  expect(describeClientConfig("codex", stdio).split("\n")).toEqual([
    "[mcp_servers.pi-host-api]",
    'command = "/bin/node"',
    String.raw`args = ["/opt/it's \"a\" $HOME\\pi-host.js","api","serve"]`,
    "[mcp_servers.pi-host-api.env]",
    'PI_HOST_HOME = "/a b"',
  ]);
});

test.each([
  ["pi-host", "mcpServers", { type: "stdio", ...stdio }, { type: "http", ...http }],
  ["cursor", "mcpServers", stdio, http],
  ["gemini", "mcpServers", stdio, { httpUrl: http.url, headers: http.headers }],
  [
    "opencode",
    "mcp",
    { type: "local", command: ["/bin/node", ...stdio.args], environment: stdio.env },
    { type: "remote", ...http },
  ],
  ["vscode", "servers", { type: "stdio", ...stdio }, { type: "http", ...http }],
  ["zed", "context_servers", stdio, http],
])("%s gets JSON under %s", (client, key, overStdio, overHttp) => {
  expect(JSON.parse(describeClientConfig(client, stdio))).toEqual({ [key]: { "pi-host-api": overStdio } });
  expect(JSON.parse(describeClientConfig(client, http))).toEqual({ [key]: { "pi-host-api": overHttp } });
});

test("without a name, every client gets a heading", () => {
  expect(describeClientConfig(undefined, stdio).match(/^# /gm)).toHaveLength(Object.keys(CLIENTS).length);
});
