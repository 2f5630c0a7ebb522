import { createHash } from "node:crypto";
import type { ExtensionAPI, SharedScope } from "@pi-host/core";
import type { ExpiryRule } from "@pi-host/support/expiry";
import { serverParts } from "@pi-host/support/mcp-names";
import { type Definition, identityOf } from "../context/definition.ts";
import { Server, type ServerSetup } from "../server/server.ts";
import type { Settings } from "../settings.ts";
import type { SourcedServer } from "../sources/sources.ts";
import { envFileVersion } from "../stdio/env-file.ts";
import { inheritedEnvironment } from "../stdio/environment.ts";
import { Storage } from "../storage/storage.ts";
import { Attachment } from "./attachment.ts";
import type { Binding } from "./binding.ts";

/** The channel of `pi.events` that tells other MCP hosts in the session, such as pi-twin, which names are taken. */
const SERVERS_CHANNEL = "pi-mcp:servers";

export interface SessionServer {
  readonly attachment: Attachment;
  readonly entry: SourcedServer;
}

interface HeldServer extends SessionServer {
  readonly version: string;
  readonly part: string;
  readonly release: AbortController;
}

/** The servers of one session. */
export class SessionServers {
  readonly #pi: ExtensionAPI;
  readonly #settings: Settings;
  readonly #held = new Map<string, HeldServer>();
  #storage?: Storage;

  constructor(pi: ExtensionAPI, settings: Settings) {
    this.#pi = pi;
    this.#settings = settings;
    // All at once, so that closing takes as long as the slowest server and not as their sum.
    pi.signal.addEventListener("abort", () => {
      for (const { release } of this.#held.values()) release.abort();
    });
  }

  /** The servers, sorted by name so that what is built from them does not depend on the order in which they came. */
  get members(): readonly SessionServer[] {
    return [...this.#held].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, held]) => held);
  }

  /** Lets go of the servers that are no longer wanted, and joins or starts the new ones. */
  use(entries: readonly SourcedServer[]): void {
    if (this.#pi.signal.aborted) return;
    const wanted = new Map(entries.map((entry) => [entry.definition.name, entry]));
    const before = this.#held.size;
    for (const [name, { version, release }] of this.#held) {
      const entry = wanted.get(name);
      if (entry && versionOf(entry.definition, this.#pi.cwd) === version) continue;
      this.#held.delete(name);
      release.abort();
    }
    const added = [...wanted.keys()].filter((name) => !this.#held.has(name));
    if (added.length === 0 && this.#held.size === before) return;

    this.#pi.events.emit(SERVERS_CHANNEL, [...wanted.keys()]);
    const taken = [...this.#held.values()].map(({ part }) => part);
    for (const [name, part] of serverParts(added, taken)) {
      const entry = wanted.get(name) as SourcedServer;
      const release = new AbortController();
      const attachment = new Attachment(this.#bind(entry.definition, part, release.signal), release.signal);
      this.#held.set(name, { attachment, entry, part, release, version: versionOf(entry.definition, this.#pi.cwd) });
    }
  }

  #bind(configured: Definition, part: string, signal: AbortSignal): Binding {
    const pi = this.#pi;
    const settings = this.#settings;
    const { limits } = settings;
    if (!this.#storage) {
      this.#storage = openStorage(pi, { days: limits.keepDays, bytes: limits.keepBytes });
      pi.addReadablePath(this.#storage.savedFiles);
    }
    const storage = this.#storage;
    const own = settings.servers[configured.name];
    const options = { ...configured.options, ...own, oauth: { ...configured.options?.oauth, ...own?.oauth } };
    // Not a spread: the fields of a client's record are hidden from one.
    const definition: Definition = Object.create(configured, { options: { value: options } });
    const folders: ServerSetup["folders"] = [pi.cwd, ...pi.additionalDirectories];
    const variables = envFileVersion(definition, pi.cwd);
    const sharing = [identityOf(definition), variables, folders, limits, options.shared === false && pi.sessionId];
    const key = createHash("sha256").update(JSON.stringify(sharing)).digest("hex");
    const env = inheritedEnvironment(pi.env);
    const slot = `server ${definition.name}`;
    const server = pi.shared(key, starter(definition, { folders, limits, storage, env }), { signal, slot });
    return { pi, settings, storage, server, options, name: definition.name, namespace: `mcp__${part}` };
  }
}

function versionOf(definition: Definition, folder: string): string {
  return identityOf(definition) + JSON.stringify(definition.options) + envFileVersion(definition, folder);
}

function openStorage(pi: ExtensionAPI, expiry: ExpiryRule): Storage {
  return pi.shared(`storage ${pi.home}`, () => {
    const storage = new Storage(pi.home, pi.dataDir, expiry);
    void storage.tidy();
    return storage;
  });
}

/** A function of its own, so that the server's closures cannot keep the session that started it in memory. */
function starter(definition: Definition, given: ServerSetup): (scope: SharedScope) => Server {
  return (scope) => {
    const server = new Server(definition, given, scope);
    scope.registerCleanup(() => server.close());
    return server;
  };
}
