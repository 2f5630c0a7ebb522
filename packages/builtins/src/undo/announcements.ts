import { readFileSync } from "node:fs";
import { join } from "node:path";
import { appendToLog } from "@pi-host/support/private-files";
import { ownerOf } from "@pi-host/support/process-claim";
import type { Change } from "./changes.ts";
import { statsOf, type Version } from "./file-state.ts";

const MAX_FILE_BYTES = 2_000_000;
/** An announcement that has no end after this long will get none. */
const OPEN_MS = 600_000;

type Announced = Pick<Change, "path" | "before" | "after">;

/** A beginning, or without `files` the end of one. */
interface Line {
  readonly version: 1;
  readonly id: string;
  readonly at: number;
  readonly pid: number;
  readonly session?: string;
  readonly files?: readonly (readonly [path: string, before: string, after: string])[];
}

/** `accounted`: announcements explain all of a change. `shared`: another session had a part in it. */
export type Authorship = (change: Announced, session: string) => "accounted" | "shared" | undefined;

const markOf = (version: Version | null): string => version?.hash.slice(0, 16) ?? "";

function linesIn(file: string, since: number): Line[] {
  if ((statsOf(file)?.mtimeMs ?? 0) < since - OPEN_MS) return [];
  return readFileSync(file, "utf8")
    .split("\n")
    .flatMap((text) => {
      try {
        return [JSON.parse(text) as Line].filter(({ version }) => version === 1);
      } catch {
        return [];
      }
    });
}

/** The writes that sessions make themselves, told to all that share a home, so that no command is charged with them. */
export class Announcements {
  readonly #file: string;

  constructor(dataDir: string) {
    this.#file = join(dataDir, "announced");
  }

  /** Call it before the writes, and what it returns after them. */
  begin(session: string, changes: readonly Announced[]): () => void {
    const id = crypto.randomUUID().slice(0, 13);
    const files = changes.map(({ path, before, after }) => [path, markOf(before), markOf(after)] as const);
    this.#append({ id, session, files });
    return () => this.#append({ id });
  }

  /** Judges by the writes that may have been made after `time`. */
  since(time: number): Authorship {
    const lines = [`${this.#file}.1`, this.#file].flatMap((file) => linesIn(file, time));
    const endOf = new Map(lines.filter(({ files }) => !files).map(({ id, at }) => [id, at]));
    const writes = lines
      .filter(({ id, at, pid }) => (endOf.get(id) ?? (ownerOf(pid) ? at + OPEN_MS : at)) > time)
      .flatMap(({ id, at, session, files = [] }) => {
        const isSure = at > time || endOf.has(id);
        return files.map(([path, before, after]) => ({ path, before, after, session, isSure }));
      });
    const byPath = Map.groupBy(writes, ({ path }) => path);

    return (change, session) => {
      const known = byPath.get(change.path) ?? [];
      const [before, after] = [markOf(change.before), markOf(change.after)];
      if (known.at(-1)?.after === after && known.some((write) => write.before === before)) return "accounted";
      return known.some((write) => write.isSure && write.session !== session) ? "shared" : undefined;
    };
  }

  #append(line: Omit<Line, "version" | "at" | "pid">): void {
    try {
      appendToLog(
        this.#file,
        `${JSON.stringify({ version: 1, at: Date.now(), pid: process.pid, ...line })}\n`,
        MAX_FILE_BYTES,
      );
    } catch {
      // On a full disk. The other session then asks its user about these files.
    }
  }
}
