import { existsSync } from "node:fs";
import { branchOf } from "./branch.ts";
import { createHeader, type Entry, type SessionState } from "./entries.ts";
import { withOwnOverflow } from "./overflow-files.ts";
import { convertPiThread, findPiThread } from "./pi-threads.ts";
import { SessionLog } from "./session-log.ts";
import { sessionPaths, unknownSession } from "./session-paths.ts";
import { StoredEntries } from "./stored-entries.ts";

/** Whether a fork inherits each choice. What the user allowed, they allowed for one session. */
const IS_INHERITED: Readonly<Record<keyof SessionState, boolean>> = {
  alwaysAllowed: false,
  autoCompact: true,
  chosenMode: true,
  followUpMode: true,
  steeringMode: true,
  toolSelection: true,
};

/** These hold whichever branch they were written on. */
const CHOICES: readonly string[] = ["model_change", "thinking_level_change", "session_info", "session_state"];
/** A message that still waits is for the session that it was sent to. */
const WAITING: readonly string[] = ["queued_message", "dropped_message"];

function* copyOf(entries: readonly Entry[], whole: (entry: Entry) => Entry): Generator<object> {
  const branch = new Set(branchOf(entries));
  let parentId: string | null = null;
  for (const entry of entries) {
    if (!CHOICES.includes(entry.type) && (!branch.has(entry) || WAITING.includes(entry.type))) continue;
    const fields = Object.entries(whole(entry)).filter(
      ([key]) => entry.type !== "session_state" || IS_INHERITED[key as keyof SessionState] !== false,
    );
    yield { ...Object.fromEntries(fields), parentId };
    parentId = entry.id;
  }
}

/** Stores a new session with a copy of another's current branch, and returns its id. The other may be open anywhere. */
export function forkSession(
  { home, piHome }: { home: string; piHome: string },
  sourceId: string,
  cwd: string | undefined,
): string {
  const id = crypto.randomUUID();
  const source = sessionPaths(home, sourceId);
  const headerFor = (original: { cwd: string }): object => ({
    ...createHeader(id, cwd ?? original.cwd),
    forkedFrom: sourceId,
  });

  /** The source may be deleted, and its folder with it. An answer stays as it is, since its thinking may be signed. */
  function independent(entry: Entry): Entry {
    if (entry.type === "message" && entry.message.role === "assistant") return entry;
    return withOwnOverflow(entry, source.folder, sessionPaths(home, id).folder);
  }

  function* records(): Generator<object> {
    if (existsSync(source.log)) {
      const stored = new StoredEntries(source, "read");
      try {
        yield headerFor(stored.header);
        yield* copyOf(stored.all, (entry) => independent(stored.whole(entry)));
      } finally {
        stored.close();
      }
      return;
    }
    const thread = existsSync(source.tombstone) ? undefined : findPiThread(piHome, sourceId);
    if (!thread) throw unknownSession(sourceId);
    const [header, ...entries] = convertPiThread(thread);
    yield headerFor(header as { cwd: string });
    yield* entries;
  }
  SessionLog.store(home, id, records());
  return id;
}
