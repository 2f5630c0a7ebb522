import type { Disposer } from "../data/extension.ts";
import { PiHostError } from "../errors.ts";
import { oneLine } from "../support/text.ts";
import { type ClientMcpServer, createClientMcpServer, type McpServerDefinition } from "./client-mcp-server.ts";

/** An entry of the client's list that could not be read. It keeps its position, so that the others keep their names. */
export interface UnusableServer {
  readonly name: string;
  /** Why, without any of the entry's values. */
  readonly reason: string;
}

const MAX_NAME_LENGTH = 200;

/** The client's servers of one session, and who has claimed which. */
export class ClientServers {
  readonly list: readonly ClientMcpServer[];
  readonly skipped: readonly UnusableServer[];
  /** The extension that has each server, by the server's name. */
  readonly #owners = new Map<string, object | undefined>();

  constructor(entries: readonly (McpServerDefinition | UnusableServer)[], limit: number) {
    const list: ClientMcpServer[] = [];
    const skipped: UnusableServer[] = [];
    for (const [index, entry] of entries.entries()) {
      const wanted = oneLine(entry.name, MAX_NAME_LENGTH) || `server-${index + 1}`;
      if ("reason" in entry) {
        skipped.push({ name: wanted, reason: entry.reason });
      } else if (list.length >= limit) {
        skipped.push({ name: wanted, reason: `a session takes at most ${limit} servers` });
      } else {
        const name = this.#unique(wanted);
        this.#owners.set(name, undefined);
        // Not a spread: the entry may itself be a record, whose secret fields are not enumerable.
        list.push(createClientMcpServer(Object.create(entry, { name: { value: name } })));
      }
    }
    this.list = Object.freeze(list);
    this.skipped = skipped;
  }

  isClaimed(name: string): boolean {
    return this.#owners.get(name) !== undefined;
  }

  claimedBy(owner: object): string[] {
    return this.list.map(({ name }) => name).filter((name) => this.#owners.get(name) === owner);
  }

  /** Grants the names that are free. Grants nothing when one is unknown. */
  claim(owner: object, names: readonly string[]): { granted: string[]; release: Disposer } {
    const unknown = names.find((name) => !this.#owners.has(name));
    if (unknown !== undefined) {
      throw new PiHostError("unknown_server", `The client passed no MCP server named "${unknown}"`);
    }
    const granted = [...new Set(names)].filter((name) => !this.isClaimed(name));
    const mark = (holder?: object): void => {
      for (const name of granted) this.#owners.set(name, holder);
    };
    mark(owner);
    return { granted: [...granted], release: () => mark() };
  }

  #unique(wanted: string): string {
    let name = wanted;
    for (let copy = 2; this.#owners.has(name); copy++) name = `${wanted}-${copy}`;
    return name;
  }
}
