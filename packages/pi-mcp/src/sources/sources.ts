import { existsSync } from "node:fs";
import { join } from "node:path";
import { type ExtensionAPI, errorMessage } from "@pi-host/core";
import type { McpConfig, McpConfigContext } from "@pi-host/core/mcp-config";
import { MCP_SERVER_CHECKS, type McpServerChecks } from "@pi-host/support/shared-hooks";
import { sentence } from "@pi-host/support/text";
import { coalesced } from "@pi-host/support/waiting";
import type { Definition } from "../context/definition.ts";
import { MCP_SERVERS_CHANGED, mcpServers } from "../hooks.ts";
import type { Settings } from "../settings.ts";

const PROJECT_FILES = [".mcp.json", join(".pi", "mcp.json")];

/** A server, and where it was configured. */
export interface SourcedServer {
  readonly definition: Definition;
  readonly source: string;
}

/** An entry that is not connected. */
export interface UnusedEntry {
  readonly name: string;
  readonly source: string;
  /** Why the entry cannot be used. One that is only turned off has no reason. */
  readonly reason?: string;
}

type Entries = readonly (SourcedServer | UnusedEntry)[];

const nameOf = (entry: Entries[number]): string => ("definition" in entry ? entry.definition.name : entry.name);

/** Adds a configuration's entries to the earlier ones. An entry with no server of its own changes the earlier one's. */
function withConfig(earlier: Entries, { servers, disabled, overrides }: McpConfig, source: string): Entries {
  const added = servers.map((server): Entries[number] => {
    if (!("reason" in server)) return { definition: server, source };
    const override = overrides.find(({ name }) => name === server.name);
    const base = override && earlier.findLast((entry) => nameOf(entry) === server.name);
    if (!base) return { ...server, source };
    if (!("definition" in base)) return base;
    const { name: _, enabled: __, ...changes } = override;
    return { ...base, definition: { ...base.definition, options: { ...base.definition.options, ...changes } } };
  });
  return [...earlier, ...added, ...disabled.map((name) => ({ name, source }))];
}

/** Gathers a session's servers from the client, the files and other extensions, and reports each change of the list. */
export class Sources {
  /** Resolves when every source that is being read has been. */
  listed: Promise<void> = Promise.resolve();
  unused: readonly UnusedEntry[] = [];
  /** The client's servers that other extensions had claimed first. */
  readonly ofOthers: readonly string[];
  /** Why a whole file could not be used, by its path. */
  readonly unreadable: Map<string, string> = new Map();
  readonly #pi: ExtensionAPI;
  readonly #settings: Settings;
  readonly #use: (servers: SourcedServer[]) => void;
  readonly #fromClient: Entries;
  readonly #fromFiles: Promise<Entries>;
  readonly #told = new Set<string>();

  constructor(pi: ExtensionAPI, settings: Settings, use: (servers: SourcedServer[]) => void) {
    this.#pi = pi;
    this.#settings = settings;
    this.#use = use;
    const granted = new Set(pi.claimClientMcpServers(pi.clientMcpServers.map(({ name }) => name)));
    this.ofOthers = pi.clientMcpServers.map(({ name }) => name).filter((name) => !granted.has(name));
    this.#fromClient = pi.clientMcpServers
      .filter(({ name }) => granted.has(name))
      .map((definition) => ({ definition, source: "the client" }));
    this.#merge([]);
    this.#fromFiles = this.#readFiles();
    pi.events.on(MCP_SERVERS_CHANGED, () => this.askExtensions());
    this.askExtensions();
  }

  askExtensions(): void {
    this.listed = this.#gather().catch((error: unknown) =>
      this.#tell(`MCP servers are missing: ${errorMessage(error)}`),
    );
  }

  /** All sources at once, so that no server is started only to be replaced by another of its name. */
  readonly #gather = coalesced(async () => {
    const fromFiles = await this.#fromFiles;
    let fromExtensions: Entries = [];
    try {
      const { servers } = await this.#pi.callHook(mcpServers, { servers: {} });
      if (Object.keys(servers).length > 0)
        fromExtensions = withConfig([], await this.#parse({ mcpServers: servers }), "an extension");
    } finally {
      this.#merge([...fromExtensions, ...fromFiles]);
    }
  });

  async #readFiles(): Promise<Entries> {
    const pi = this.#pi;
    const paths = [join(pi.home, "mcp.json")].filter((path) => existsSync(path));
    const ofProject = PROJECT_FILES.map((file) => join(pi.cwd, file)).filter((path) => existsSync(path));
    try {
      if (ofProject.length > 0) paths.push(...(await pi.trustedFiles(ofProject)));
    } catch (error) {
      this.#tell(`The project's MCP servers are not loaded: ${errorMessage(error)}`);
    }
    if (paths.length === 0) return [];
    const { JsoncError, readJsonc } = await import("@pi-host/support/jsonc");
    const read = async (path: string, turnedOn: string[]): Promise<McpConfig | undefined> => {
      try {
        return await this.#parse(readJsonc(path) ?? {}, { path, turnedOn });
      } catch (error) {
        const reason = error instanceof JsoncError ? error.reason : errorMessage(error);
        this.unreadable.set(path, reason);
        this.#tell(`The MCP servers of ${path} are not loaded: ${reason}`);
        return undefined;
      }
    };
    // The last file first, since it may turn on a server that an earlier one turns off.
    const files: [string, McpConfig][] = [];
    for (const path of paths.toReversed()) {
      const turnedOn = files.flatMap(([, { overrides }]) =>
        overrides.flatMap(({ name, enabled }) => (enabled ? name : [])),
      );
      const config = await read(path, turnedOn);
      if (config) files.unshift([path, config]);
    }
    return files.reduce<Entries>((earlier, [path, config]) => withConfig(earlier, config, path), []);
  }

  async #parse(value: unknown, file?: Pick<McpConfigContext, "path" | "turnedOn">): Promise<McpConfig> {
    const { readMcpConfig } = await import("@pi-host/core/mcp-config");
    return readMcpConfig(value, { env: this.#pi.env, workspaceFolder: this.#pi.cwd, ...file });
  }

  /** Of two entries with one name, the later wins. */
  #merge(others: Entries): void {
    // A client's server holds its name even when another extension has claimed it.
    const reserved = new Set(this.#pi.clientMcpServers.map(({ name }) => name));
    const configured = others.filter((entry) => !reserved.has(nameOf(entry)));
    const winners = new Map([...configured, ...this.#fromClient].map((entry) => [nameOf(entry), entry]));
    const checks: McpServerChecks<Definition> = [];
    if (winners.size > 0) this.#pi.events.emit(MCP_SERVER_CHECKS, checks);
    const entries = [...winners].map(([name, entry]): Entries[number] => {
      if (this.#settings.servers[name]?.enabled === false) return { name, source: entry.source };
      const reason = "definition" in entry && checks.map((check) => check(entry.definition)).find(Boolean);
      return reason ? { name, source: entry.source, reason } : entry;
    });
    this.unused = entries.filter((entry): entry is UnusedEntry => !("definition" in entry));
    for (const { name, source, reason } of this.unused) {
      if (reason) this.#tell(`MCP server "${name}" of ${source} cannot be used: ${reason}`);
    }
    this.#use(entries.filter((entry) => "definition" in entry));
  }

  #tell(problem: string): void {
    if (!this.#told.has(problem)) this.#pi.notify(sentence(problem), "warning");
    this.#told.add(problem);
  }
}
