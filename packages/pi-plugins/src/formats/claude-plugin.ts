import { isRecord, type Json, listOf, recordOf, textOf } from "@pi-host/support/json";
import { readAgents, readCommands, readSkills } from "./documents.ts";
import { readHooks } from "./hooks.ts";
import type { Source } from "./source.ts";

export const CLAUDE_MANIFEST = ".claude-plugin/plugin.json";

/** What a plugin can have and pi-host cannot use: its name, its manifest field and its default path. */
const UNSUPPORTED_PARTS: readonly (readonly [name: string, field: string, path?: string])[] = [
  ["LSP servers", "lspServers", ".lsp.json"],
  ["output styles", "outputStyles", "output-styles"],
  ["workflows", "workflows", "workflows"],
  ["themes", "themes", "themes"],
  ["monitors", "monitors", "monitors/monitors.json"],
  ["default settings", "settings", "settings.json"],
  ["channels", "channels"],
];

const LOCK_FILES = ["package-lock.json", "npm-shrinkwrap.json", "bun.lock", "bun.lockb"];

/** Other fields could make pi-mcp run a program that the install has not shown. */
const SERVER_FIELDS = `type command args env cwd url headers headersHelper oauth timeout alwaysLoad description
  disabled`.split(/\s+/);

/** Calls `read` for each path of a manifest field. A path that the manifest names must exist. */
async function readPaths(
  source: Source,
  field: string,
  paths: unknown[],
  read: (path: string) => unknown,
  mayGuard = false,
) {
  for (const path of new Set(paths)) {
    await source.attempt(
      textOf(path) ?? field,
      () => {
        if (typeof path !== "string") return void source.unsupported.add(`${field} that the manifest itself defines`);
        source.locate(path);
        if (!source.has(path)) throw new Error("it does not exist");
        return read(path);
      },
      { mayGuard },
    );
  }
}

/** Calls `read` for the default file and for each file or inline object of a manifest field, each once. */
async function readConfigs(
  source: Source,
  given: unknown[],
  standard: string,
  read: (config: Json, file: string) => unknown,
  { mayGuard = false } = {},
): Promise<void> {
  const seen = new Set<string>();
  const paths = [...(source.has(standard) ? [standard] : []), ...given.filter((each) => !isRecord(each))];
  await readPaths(
    source,
    standard,
    paths,
    (path) => {
      const file = source.locate(path);
      return !seen.has(file) && seen.add(file) && read(source.readObject(path), file);
    },
    mayGuard,
  );
  for (const config of given.filter(isRecord)) {
    await source.attempt(CLAUDE_MANIFEST, () => read(config, source.locate(CLAUDE_MANIFEST)), { mayGuard });
  }
}

function readServer(source: Source, name: string, given: unknown): void {
  if (!isRecord(given)) throw new Error("it must be an object");
  if (given.type === "ws") return void source.unsupported.add(`the WebSocket MCP server ${name}`);
  const known = Object.entries(given).filter(([field]) => {
    if (!SERVER_FIELDS.includes(field)) source.unsupported.add(`the field ${field} of an MCP server`);
    return SERVER_FIELDS.includes(field);
  });
  const entry: Json = JSON.parse(JSON.stringify(Object.fromEntries(known)), (key, value) => {
    if (typeof value !== "string") return value;
    source.checkPathsIn(value);
    if (key === "headersHelper") {
      if (value.includes("${user_config.")) throw new Error("an option cannot stand in a shell command");
      return source.fillCommand(value);
    }
    if (/^(authorization|value)$/i.test(key) && value.startsWith("!")) throw new Error("a header cannot start with !");
    const unset = /\$\{user_config\.(\w+)\}/.exec(source.fill(value))?.[1];
    if (unset) throw new Error(`it needs plugins.options.${source.name}.${unset} in settings.json`);
    return source.fill(value);
  });
  if (entry.command !== undefined) entry.env = { ...source.variables, ...recordOf(entry.env) };
  if (typeof entry.timeout === "number") entry.timeout = entry.timeout >= 1000 ? entry.timeout / 1000 : undefined;
  // A client that was registered for Claude Code has its redirect.
  if (recordOf(entry.oauth).callbackPort)
    entry.oauth = { callbackUrl: "http://localhost/callback", ...recordOf(entry.oauth) };
  source.servers.push({ name, entry });
}

function readOptions(source: Source, declared: Json, values: Json): void {
  for (const [key, option] of Object.entries(declared)) {
    const { default: fallback, required, sensitive } = recordOf(option);
    const value = values[key] ?? fallback ?? (required ? undefined : "");
    if (value !== undefined) source.options.set(key, { value: String(value), sensitive: sensitive === true });
  }
}

/** Claude Code installs these when it fetches a plugin. They matter only to a plugin that runs a program. */
function needsPackages(source: Source): boolean {
  const runsPrograms = source.hooks.length + source.servers.length > 0 || source.bin !== undefined;
  if (!runsPrograms || !LOCK_FILES.some((file) => source.has(file)) || source.has("node_modules")) return false;
  return Object.keys(recordOf(source.readObject("package.json").dependencies)).length > 0;
}

export interface ClaudePluginParts {
  /** `plugin.json`, and the plugin's entry in its marketplace, which may add to it. */
  readonly manifests: readonly Json[];
  readonly optionValues: Json;
  /** The plugin is also an Agent Plugin, whose rules hold for its skills and servers. */
  readonly isPortable: boolean;
}

/** Reads the parts of a plugin in Claude Code's layout. */
export async function readClaudeParts(source: Source, parts: ClaudePluginParts): Promise<void> {
  const { manifests, optionValues, isPortable } = parts;
  const field = (name: string): unknown[] =>
    manifests.flatMap((manifest) => listOf(manifest[name] ?? recordOf(manifest.experimental)[name]));
  const orDefault = (name: string): unknown[] => (field(name).length > 0 || !source.has(name) ? field(name) : [name]);
  readOptions(source, Object.assign({}, ...field("userConfig")), optionValues);

  if (!isPortable) {
    // Plugins that share their marketplace's root each name their own part of its skills.
    const sharesRoot =
      source.has(".claude-plugin/marketplace.json") && manifests.some((each) => each.source && each.skills);
    const standard = source.has("skills") ? (sharesRoot ? [] : ["skills"]) : source.has("SKILL.md") ? ["."] : [];
    await readPaths(source, "skills", [...standard, ...field("skills")], (path) => readSkills(source, path));
    await readConfigs(source, field("mcpServers"), ".mcp.json", async (config) => {
      for (const [name, entry] of Object.entries(recordOf(config.mcpServers ?? config))) {
        if (name !== "$schema") await source.attempt(`the MCP server ${name}`, () => readServer(source, name, entry));
      }
    });
  } else if (!source.has("mcp.json") && (source.has(".mcp.json") || field("mcpServers").length > 0)) {
    source.unsupported.add("MCP servers outside mcp.json, in an Agent Plugin");
  }
  await readPaths(source, "commands", orDefault("commands"), (path) => readCommands(source, path));
  await readPaths(source, "agents", orDefault("agents"), (path) => readAgents(source, path));
  await readConfigs(
    source,
    field("hooks"),
    "hooks/hooks.json",
    (config, file) => readHooks(source, file, config.hooks ?? config),
    { mayGuard: true },
  );
  await source.attempt("bin", () => {
    if (source.has("bin")) source.bin = source.locate("bin");
  });

  for (const [name, key, path] of UNSUPPORTED_PARTS) {
    if (field(key).length > 0 || (path && source.has(path))) source.unsupported.add(name);
  }
  await source.attempt("package.json", () => {
    if (needsPackages(source)) source.unsupported.add("installing the npm packages of its package.json");
  });
  for (const needed of field("dependencies")) {
    source.unsupported.add(`installing the plugin ${recordOf(needed).name ?? needed}, which it depends on`);
  }
}
