import { shellWord } from "../terminal.ts";

type Pairs = Readonly<Record<string, string>>;

/** How a client reaches the server. */
export type Connection =
  | { readonly command: string; readonly args: readonly string[]; readonly env?: Pairs }
  | { readonly url: string; readonly headers?: Pairs };

interface Client {
  /** Where the configuration goes. */
  readonly title: string;
  write(connection: Connection): string;
}

const NAME = "pi-host-api";

const json = (key: string, server: object): string => JSON.stringify({ [key]: { [NAME]: server } }, null, 2);
const typed = (connection: Connection): object => ({ type: "url" in connection ? "http" : "stdio", ...connection });
const flags = (flag: string, separator: string, pairs: Pairs = {}): string[] =>
  Object.entries(pairs).flatMap((pair) => [flag, pair.join(separator)]);

function claudeCode(connection: Connection): string {
  const rest =
    "url" in connection
      ? ["--transport", "http", connection.url, ...flags("--header", ": ", connection.headers)]
      : [...flags("--env", "=", connection.env), "--", connection.command, ...connection.args];
  return ["claude", "mcp", "add", NAME, ...rest].map(shellWord).join(" ");
}

/** JSON's strings and arrays are also TOML's. */
function codex(connection: Connection): string {
  const lines = (values: object): string[] =>
    Object.entries(values).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  const [values, subtable, pairs] =
    "url" in connection
      ? [{ url: connection.url }, "http_headers", connection.headers]
      : [{ command: connection.command, args: connection.args }, "env", connection.env];
  const extra = pairs ? [`[mcp_servers.${NAME}.${subtable}]`, ...lines(pairs)] : [];
  return [`[mcp_servers.${NAME}]`, ...lines(values), ...extra].join("\n");
}

function openCode(connection: Connection): string {
  if ("url" in connection) return json("mcp", { type: "remote", ...connection });
  return json("mcp", { type: "local", command: [connection.command, ...connection.args], environment: connection.env });
}

function gemini(connection: Connection): string {
  return json(
    "mcpServers",
    "url" in connection ? { httpUrl: connection.url, headers: connection.headers } : connection,
  );
}

export const CLIENTS: Readonly<Record<string, Client>> = {
  "pi-host": { title: "pi-host: mcp.json in its home folder", write: (to) => json("mcpServers", typed(to)) },
  "claude-code": { title: "Claude Code: run this", write: claudeCode },
  codex: { title: "Codex: ~/.codex/config.toml", write: codex },
  cursor: { title: "Cursor: ~/.cursor/mcp.json", write: (to) => json("mcpServers", to) },
  gemini: { title: "Gemini CLI: ~/.gemini/settings.json", write: gemini },
  opencode: { title: "OpenCode: opencode.json", write: openCode },
  vscode: { title: "VS Code: .vscode/mcp.json", write: (to) => json("servers", typed(to)) },
  zed: { title: "Zed: settings.json", write: (to) => json("context_servers", to) },
};

/** One client's configuration alone, fit for a file, or every client's under a heading. */
export function describeClientConfig(client: string | undefined, connection: Connection): string {
  const all = Object.values(CLIENTS).map(({ title, write }) => `# ${title}\n${write(connection)}`);
  return (client && CLIENTS[client]?.write(connection)) ?? all.join("\n\n");
}
