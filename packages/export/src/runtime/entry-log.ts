import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { SessionEntry, SessionHeader, SessionManager } from "@pi-host/core";
import { dataDirOf } from "@pi-host/harness/internal/lent";
import { isRecord } from "@pi-host/support/json";
import { PRIVATE_FILE, PRIVATE_FOLDER } from "@pi-host/support/private-files";
import type { Agent } from "./agent.ts";

const VERSION = 1;

/** A line that a crash cut short is left out. */
function recordsIn(line: string): object[] {
  try {
    return [JSON.parse(line)].filter(isRecord);
  } catch {
    return [];
  }
}

/** What one extension has appended in one session of an agent that keeps no entries for it. */
export class EntryLog {
  readonly #file: string;
  readonly #header: SessionHeader;
  #loaded?: SessionEntry[];

  constructor(home: string, extension: string, { id, sessionId, cwd }: Agent) {
    this.#file = join(dataDirOf(home, extension), `${id}-sessions`, `${encodeURIComponent(sessionId)}.jsonl`);
    this.#header = { type: "session", version: VERSION, id: sessionId, timestamp: new Date().toISOString(), cwd };
  }

  get reader(): SessionManager {
    return {
      getSessionId: () => this.#header.id,
      getSessionFile: () => undefined,
      getSessionName: () => undefined,
      getHeader: () => ({ ...this.#header }),
      getEntries: () => structuredClone(this.#entries),
      getBranch: (fromId) => {
        const last = this.#entries.findLastIndex(({ id }) => fromId === undefined || id === fromId);
        return structuredClone(this.#entries.slice(0, last + 1));
      },
      getLeafId: () => this.#entries.at(-1)?.id ?? null,
    };
  }

  append(customType: string, data: unknown): void {
    const parentId = this.#entries.at(-1)?.id ?? null;
    const place = { id: crypto.randomUUID(), parentId, timestamp: new Date().toISOString() };
    const line = JSON.stringify({ type: "custom", customType, data, ...place });
    mkdirSync(dirname(this.#file), { recursive: true, mode: PRIVATE_FOLDER });
    const header = existsSync(this.#file) ? "" : JSON.stringify(this.#header);
    // The line break comes first, so that an entry never continues a line that was cut short.
    appendFileSync(this.#file, `${header}\n${line}`, { mode: PRIVATE_FILE });
    this.#entries.push(JSON.parse(line));
  }

  get #entries(): SessionEntry[] {
    if (this.#loaded) return this.#loaded;
    const lines = existsSync(this.#file) ? readFileSync(this.#file, "utf8").split("\n") : [];
    const records = lines.flatMap(recordsIn) as (SessionHeader | SessionEntry)[];
    if (records.some((record) => record.type === "session" && record.version > VERSION)) {
      throw new Error(`${this.#file} was written by a later version. Export the extension again`);
    }
    this.#loaded = records.filter((record) => record.type === "custom");
    return this.#loaded;
  }
}
