import type { McpServerDefinition } from "../client-servers/client-mcp-server.ts";
import type { Entry } from "./entry-schema.ts";
import { expandHome, expandVariables, type McpConfigContext } from "./variables.ts";

type Exposure = "auto" | "direct" | "deferred" | "hidden";

/** What a file can say of a server beyond what an editor can. */
export interface McpServerOptions {
  /** Where a stdio server runs, relative to the session's folder. */
  readonly cwd?: string;
  /** A dotenv file with further variables for a stdio server, relative to the session's folder. */
  readonly envFile?: string;
  /** What the server offers, in a sentence. */
  readonly description?: string;
  /** The seconds that a call may take without reporting progress. */
  readonly timeout?: number;
  readonly exposure?: Exposure;
  /** By the server's own tool name, in which `*` matches any characters. */
  readonly toolExposure?: Readonly<Record<string, Exposure>>;
  /** `false` gives each session its own connection. */
  readonly shared?: boolean;
  readonly oauth?: {
    /** For an authorization server that registers no clients itself. */
    readonly clientId?: string;
    readonly clientSecret?: string;
    /** The name to register under. */
    readonly clientName?: string;
    /** The address of a client ID metadata document. */
    readonly clientMetadataUrl?: string;
    readonly scope?: string;
    /** The loopback port that a registered client's redirect names. */
    readonly callbackPort?: number;
    /** That redirect in full, when it is not `http://127.0.0.1:<port>/callback`. */
    readonly callbackUrl?: string;
    /** `client_credentials` signs in as the client itself, with no user. */
    readonly grant?: "authorization_code" | "client_credentials";
    /** A PKCS #8 key in PEM form, in place of `clientSecret` for `client_credentials`. */
    readonly privateKey?: string;
    readonly signingAlgorithm?: string;
  };
}

/** A usable entry of a configuration, with its variables filled in. */
export type ConfiguredServer = McpServerDefinition & { readonly options: McpServerOptions };

/** Without a `context`, values are literal. Throws the reason why the entry cannot be used, which holds none of its values. */
export function toServer(name: string, entry: Entry, context?: McpConfigContext): ConfiguredServer {
  const expand = (text: string): string => (context ? expandVariables(text, context) : text);
  const expandPath = (path: string): string => (context ? expandHome(expand(path), context) : path);
  const expandAll = <Values extends object>(values: Values): Values =>
    Object.fromEntries(
      Object.entries(values).map(([key, value]) => [key, typeof value === "string" ? expand(value) : value]),
    ) as Values;

  const { description, timeout, exposure, toolExposure, shared, cwd, envFile, oauth } = entry;
  const options = (own: McpServerOptions): McpServerOptions =>
    JSON.parse(JSON.stringify({ description, timeout, exposure, toolExposure, shared, ...own }));
  const address = entry.url ?? entry.serverUrl ?? entry.httpUrl;
  const transport = entry.type ?? (address === undefined ? "stdio" : "http");

  if (transport === "stdio") {
    const command = expandPath(entry.command?.trim() ?? "");
    if (!command) throw new Error(entry.type ? 'a stdio server needs a "command"' : 'it needs a "command" or a "url"');
    return {
      name,
      transport,
      command,
      args: (entry.args ?? []).map(expandPath),
      env: expandAll(entry.env ?? {}),
      options: options({ cwd: cwd && expandPath(cwd), envFile: envFile && expandPath(envFile) }),
    };
  }

  const url = expand(address ?? "").trim();
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? ""))
    throw new Error('its "url" must start with http:// or https://');
  const headers = expandAll(entry.headers ?? {});
  return { name, transport, url, headers, options: options({ oauth: oauth && expandAll(oauth) }) };
}
