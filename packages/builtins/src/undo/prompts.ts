import { oneLine, type SessionEntry } from "@pi-host/core";
import { inlineCode } from "../support/markup.ts";
import { counted } from "../support/text.ts";
import type { ChangeStore } from "./change-store.ts";
import { type Note, noteIn } from "./notes.ts";

/** A prompt of the conversation, with all that was recorded up to the next one. */
export interface Prompt {
  readonly entry: SessionEntry;
  readonly entries: SessionEntry[];
  /** The names of its records, oldest first. */
  readonly records: string[];
  readonly problems: string[];
}

/** Steering and follow-ups belong to the prompt before them. */
function startsRun(entry: SessionEntry): boolean {
  if (entry.type === "custom_message") return entry.startsRun === true;
  return entry.type === "message" && entry.message.role === "user" && entry.startsRun !== false;
}

/** The note of what was changed within a prompt, and not of a move of the conversation. */
function changeNoteIn(entry: SessionEntry): Note | undefined {
  const note = noteIn(entry);
  const isOfMove = note?.rewoundTo !== undefined || (note?.command && !note.filesOnly);
  return isOfMove ? undefined : note;
}

/** The messages that began a run, and the commands that changed files without one. */
export function promptsIn(branch: readonly SessionEntry[], store: ChangeStore): Prompt[] {
  const lateRecordsOf = store.lateRecords();
  const prompts: Prompt[] = [];
  // A late record was made after the others of its prompt, but before any rewind.
  const late: string[] = [];
  for (const entry of branch) {
    const isStart = startsRun(entry) || entry.type === "command";
    const note = changeNoteIn(entry);
    if (isStart || note?.command) prompts.at(-1)?.records.push(...late.splice(0));
    if (isStart) prompts.push({ entry, entries: [], records: [], problems: [] });
    const prompt = prompts.at(-1);
    if (!prompt) continue;
    prompt.entries.push(entry);
    late.push(...lateRecordsOf(entry));
    if (note?.changes) prompt.records.push(note.changes);
    if (note?.problem) prompt.problems.push(note.problem);
  }
  prompts.at(-1)?.records.push(...late);
  return prompts.filter(
    ({ entry, records, problems }) => entry.type !== "command" || records.length + problems.length > 0,
  );
}

export function textOf({ entry }: Prompt): string {
  if (entry.type === "command") return `/${entry.name}`;
  const message = entry.type === "message" ? entry.message : entry;
  const content = "content" in message ? message.content : "";
  // What an editor put before the user's words is marked as context.
  const parts = typeof content === "string" ? [] : content.filter((part) => !("isContext" in part));
  const text = typeof content === "string" ? content : parts.find((part) => part.type === "text")?.text;
  return oneLine(text ?? "(an image)", 80);
}

export function describePrompts(prompts: readonly Prompt[]): string {
  const later = prompts.length > 1 ? ` and ${counted(prompts.length - 1, "later prompt")}` : "";
  return prompts[0] ? inlineCode(textOf(prompts[0])) + later : "the conversation";
}

/** The prompt of that number and all after it. */
export function promptsFrom(prompts: readonly Prompt[], number: string): Prompt[] {
  if (/^\d+$/.test(number) && prompts[Number(number) - 1]) return prompts.slice(Number(number) - 1);
  throw new Error(`"${oneLine(number, 40)}" is not the number of a prompt, from 1 to ${prompts.length}`);
}

/** The names of the tools whose calls, a child's too, have no result, as after a kill. */
export function interruptedTools({ entries }: Prompt): string[] {
  const messages = entries.flatMap(
    (entry) => ((entry.type === "message" || entry.type === "child") && entry.message) || [],
  );
  const answered = new Set(messages.map((message) => message.role === "toolResult" && message.toolCallId));
  return messages
    .flatMap((each) =>
      each.role === "assistant" && !["error", "aborted"].includes(each.stopReason) ? each.content : [],
    )
    .flatMap((part) => (part.type === "toolCall" && !answered.has(part.id) ? part.name : []));
}
