import type { McpServerDefinition } from "../client-servers/client-mcp-server.ts";
import type { McpServerOptions } from "../client-servers/server-options.ts";
import type { Dialect } from "./dialect.ts";
import type { Entry } from "./entry-schema.ts";
import { expandHome, expandValue, expandVariables, type McpConfigContext } from "./variables.ts";

/** The redirect that a client registered for Cursor has. */
const CURSOR_CALLBACK = "http://localhost:8787/callback";

/** A usable entry of a configuration, with its variables filled in. */
export type ConfiguredServer = McpServerDefinition & { readonly options: McpServerOptions };

type Values = Record<string, string>;

/** Without a `context`, values are literal. Throws the reason why the entry cannot be used, which holds none of its values. */
export function toServer(name: string, entry: Entry, dialect: Dialect, context?: McpConfigContext): ConfiguredServer {
  const expand = (text: string): string => (context ? expandVariables(text, context) : text);
  const expandPath = (path: string): string => (context ? expandHome(expand(path), context) : path);
  /** Sorts the values of `env` or `headers` into texts and the commands that will print one. */
  const sort = (given: Values = {}): { texts: Values; commands?: Values } => {
    if (!context) return { texts: given };
    // No other client could mean an Authorization header that starts with `!` as text.
    const isCommand = ([key, value]: [string, string]): boolean =>
      value.startsWith("!") && (dialect === "pi" || /^authorization$/i.test(key));
    const texts = Object.entries(given).filter((pair) => !isCommand(pair));
    const commands = Object.entries(given).filter(isCommand);
    return {
      texts: Object.fromEntries(texts.map(([key, value]) => [key, expandValue(value, dialect, context)])),
      commands:
        commands.length > 0 ? Object.fromEntries(commands.map(([key, value]) => [key, value.slice(1)])) : undefined,
    };
  };
  const options = (own: McpServerOptions, commands: McpServerOptions["commands"] = {}): McpServerOptions => {
    const hasCommands = Object.values(commands).some(Boolean);
    return JSON.parse(JSON.stringify({ ...commonOptions(entry, dialect), ...own, ...(hasCommands && { commands }) }));
  };
  const address = entry.url ?? entry.serverUrl ?? entry.httpUrl;
  const transport = entry.type ?? (address === undefined ? "stdio" : "http");

  if (transport === "stdio") {
    const command = expandPath(entry.command?.trim() ?? "");
    if (!command) throw new Error(entry.type ? 'a stdio server needs a "command"' : 'it needs a "command" or a "url"');
    if (entry.sandboxEnabled) {
      throw new Error(
        'it asks for a sandbox, and would get none. To run it with your full rights, remove "sandboxEnabled"',
      );
    }
    const { cwd, envFile, args = [] } = entry;
    const env = sort(entry.env);
    const paths = { cwd: cwd && expandPath(cwd), envFile: envFile && expandPath(envFile) };
    return {
      name,
      transport,
      command,
      args: args.map(expandPath),
      env: env.texts,
      options: options(paths, { env: env.commands }),
    };
  }

  const url = expand(address ?? "").trim();
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? ""))
    throw new Error('its "url" must start with http:// or https://');
  const headers = sort(entry.headers);
  const given = signInOptions(entry, dialect);
  const { clientSecret, ...rest } = given ?? {};
  const secret = sort(clientSecret === undefined ? {} : { clientSecret });
  const expanded = Object.entries(rest).map(([key, value]) => [key, typeof value === "string" ? expand(value) : value]);
  const oauth = given && { ...Object.fromEntries(expanded), ...secret.texts };
  const commands = { ...secret.commands, headers: headers.commands, headersJson: context && entry.headersHelper };
  return { name, transport, url, headers: headers.texts, options: options({ oauth }, commands) };
}

function commonOptions(entry: Entry, dialect: Dialect): McpServerOptions {
  const { description, timeout, exposure, toolExposure, shared, oauth, auth, authProviderType } = entry;
  const unsupported = Object.entries({
    "auth.provider": auth?.provider,
    authProviderType: authProviderType !== "dynamic_discovery" && authProviderType,
    "oauth.authorizationUrl": oauth?.authorizationUrl,
    "oauth.tokenUrl": oauth?.tokenUrl,
    "oauth.audiences": oauth?.audiences,
    "oauth.clientRegistration": oauth?.clientRegistration === "cimd" && !oauth.clientMetadataUrl,
  }).flatMap(([field, value]) => (value ? field : []));
  return {
    description,
    timeout: timeout && (isInMilliseconds(timeout, dialect) ? timeout / 1000 : timeout),
    exposure: exposure ?? (entry.alwaysLoad ? "direct" : undefined),
    toolExposure,
    includeTools: entry.includeTools ?? entry.enabledTools ?? entry.tools,
    excludeTools: entry.excludeTools ?? entry.disabledTools,
    shared,
    unsupported: unsupported.length > 0 ? unsupported : undefined,
  };
}

/** Pi counts seconds, Claude Code and Gemini milliseconds. In any other file, `30000` is an entry copied from those. */
function isInMilliseconds(timeout: number, dialect: Dialect): boolean {
  if (dialect === "claude") return timeout >= 1000;
  return dialect !== "pi" && timeout >= 10_000 && timeout % 1000 === 0;
}

/** Our `oauth`, from that of any client or from Cursor's `auth`. */
function signInOptions({ oauth, auth }: Entry, dialect: Dialect): McpServerOptions["oauth"] {
  const { provider: _, ...ofCursor } = auth ?? {};
  if (!oauth && Object.keys(ofCursor).length === 0) return undefined;
  const { redirectUri, authorizationUrl, tokenUrl, audiences, clientRegistration, scopes, ...own } = {
    ...ofCursor,
    ...oauth,
  };
  // Only Claude Code writes `scopes` as one text.
  const isClaudes = dialect === "claude" || (dialect !== "pi" && typeof scopes === "string");
  let callbackUrl = own.callbackUrl ?? redirectUri;
  if (isClaudes && own.callbackPort) callbackUrl ??= "http://localhost/callback";
  if (ofCursor.clientId && !own.callbackPort) callbackUrl ??= CURSOR_CALLBACK;
  return { ...own, callbackUrl, scopes: [scopes ?? []].flat().join(" ") || undefined };
}
