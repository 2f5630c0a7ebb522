import type { ExtensionAPI, SessionEntry } from "@pi-host/core";
import * as z from "zod";

const ENTRY_TYPE = "pi-host:undo";

const noteSchema = z.object({
  /** Version 2 names records of that version, and has the fields from `command` on. */
  version: z.literal([1, 2]),
  /** The file in `changes/` that says what was changed. */
  changes: z.uuid().optional(),
  /** Why a call's changes are not known. */
  problem: z.string().optional(),
  /** Set on the note of a rewind, which `/redo` comes back to: the last prompt that it left standing. */
  rewoundTo: z.string().nullable().optional(),
  /** The command that is about to put files back, as it would be given again. */
  command: z.string().optional(),
  /** Its folder in `kept/`. */
  kept: z
    .string()
    .regex(/^[\w-]+$/)
    .optional(),
  /** That command leaves the conversation where it is, so its changes count as the last prompt's. */
  filesOnly: z.boolean().optional(),
  /** The note of the rewind of files that this one reverses. */
  reverses: z.string().optional(),
  /** The command of the note before has ended. */
  ended: z.boolean().optional(),
});

/** An entry of the session's log. The content of files stays out of the log, and expires. */
export type Note = Omit<z.infer<typeof noteSchema>, "version">;

export function noteIn(entry: SessionEntry): Note | undefined {
  return entry.type === "custom" && entry.customType === ENTRY_TYPE ? noteSchema.safeParse(entry.data).data : undefined;
}

export function appendNote(pi: ExtensionAPI, note: Note): void {
  pi.appendEntry(ENTRY_TYPE, { version: 2, ...note });
}

/** The notes at the end of `entries` of commands that began to put files back and have not ended, oldest first. */
export function unfinishedNotes(entries: readonly SessionEntry[]): Note[] {
  const isBoundary = (entry: SessionEntry): boolean => {
    const note = noteIn(entry);
    return note
      ? note.command === undefined && note.rewoundTo === undefined
      : ["message", "branch"].includes(entry.type);
  };
  return entries.slice(entries.findLastIndex(isBoundary) + 1).flatMap((entry) => noteIn(entry) ?? []);
}
