import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { oneLine, textOf } from "@pi-host/core";
import { isBrokenOff } from "@pi-host/support/answers";
import { HarnessError } from "../errors.ts";
import { createHeader, toContent } from "./entries.ts";
import { isEntry } from "./entry-check.ts";
import { type JsonRecord, parseJsonLines } from "./json-lines.ts";
import { isSessionId } from "./session-paths.ts";

const NEWEST_PI_FORMAT = 3;
export const TITLE_LENGTH = 80;

/** A session file of Pi or pi-acp. It is only ever read. */
export interface PiThread {
  readonly id: string;
  readonly path: string;
}

/** The names in a folder that may not exist. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Pi keeps `sessions/<project>/<time>_<id>.jsonl`. */
export function listPiThreads(piHome: string): PiThread[] {
  const root = join(piHome, "sessions");
  return namesIn(root).flatMap((project) =>
    namesIn(join(root, project)).flatMap((name) => {
      const id = /^[^_]+_(.+)\.jsonl$/.exec(name)?.[1];
      return id && isSessionId(id) ? { id, path: join(root, project, name) } : [];
    }),
  );
}

export function findPiThread(piHome: string, id: string): PiThread | undefined {
  return listPiThreads(piHome).find((thread) => thread.id === id);
}

/** The name that the user gave, or else the start of their first message. */
export function piThreadTitle(records: readonly JsonRecord[]): string | undefined {
  const entries = records.map((record) => ({ id: "", ...record })).filter(isEntry);
  const named = entries.findLast((entry) => entry.type === "session_info")?.name;
  const first = entries.flatMap((entry) =>
    entry.type === "message" && entry.message.role === "user" ? entry.message : [],
  )[0];
  return oneLine(String(named ?? textOf(first?.content ?? "")), TITLE_LENGTH) || undefined;
}

/** Pi's log is a tree. The conversation is the path from its last entry back to the root. */
function activeBranch(entries: readonly JsonRecord[]): JsonRecord[] {
  const unvisited = new Map(entries.map((entry) => [entry.id, entry]));
  const branch: JsonRecord[] = [];
  for (let entry = entries.at(-1); entry && unvisited.delete(entry.id); entry = unvisited.get(entry.parentId)) {
    branch.push(entry);
  }
  return branch.reverse();
}

/** Pi's first format had no ids, and a compaction pointed at a line. */
function withIds(entry: JsonRecord, index: number): JsonRecord {
  const kept = typeof entry.firstKeptEntryIndex === "number" && {
    firstKeptEntryId: `line-${entry.firstKeptEntryIndex}`,
  };
  return { ...entry, ...kept, id: `line-${index + 1}`, parentId: `line-${index}` };
}

/** Says in our terms what only Pi writes, or returns nothing for what has no meaning here. */
function translate(entry: JsonRecord, edit: JsonRecord | undefined): JsonRecord | undefined {
  const { id, timestamp } = entry;
  const note = (customType: string, content: string): JsonRecord => ({
    type: "custom_message",
    id,
    timestamp,
    customType,
    content,
    display: true,
  });
  const replacement = edit?.replacement as JsonRecord | null | undefined;
  if (replacement === null || entry.type === "context_edit") return undefined;
  if (entry.type === "branch_summary")
    return note("pi:branch-summary", `Summary of a branch left earlier:\n${entry.summary}`);
  if (entry.type !== "message") return { ...entry, ...replacement };

  const message: JsonRecord = { ...(entry.message as JsonRecord), ...replacement };
  if (message.role === "system" || message.excludeFromContext) return undefined;
  if (message.role === "bashExecution") return note("pi:bash", `The user ran: ${message.command}\n${message.output}`);
  return { ...entry, message: message.role === "hookMessage" ? { ...message, role: "custom" } : message };
}

/** Pi logs no intents, so nothing is known of a call without a result. It must neither run again nor pass for not run. */
function withCallsClosed(entries: readonly JsonRecord[]): JsonRecord[] {
  const messageIn = (entry: JsonRecord) => (isEntry(entry) && entry.type === "message" ? entry.message : undefined);
  const answered = new Set(
    entries.map(messageIn).map((message) => message?.role === "toolResult" && message.toolCallId),
  );
  return entries.flatMap((entry) => {
    const answer = messageIn(entry);
    if (answer?.role !== "assistant" || isBrokenOff(answer)) return [entry];
    const open = answer.content.filter((part) => part.type === "toolCall").filter(({ id }) => !answered.has(id));
    const results = open.map(({ id, name }) => {
      const content = toContent("This call was interrupted in Pi, and its outcome is unknown.");
      const message = {
        role: "toolResult",
        toolCallId: id,
        toolName: name,
        content,
        isError: true,
        timestamp: answer.timestamp,
      };
      return { type: "message", id: `${entry.id}-${id}`, timestamp: entry.timestamp, message };
    });
    return [entry, ...results];
  });
}

/** The lines of our own copy of a thread. */
export function convertPiThread({ id, path }: PiThread): object[] {
  const [header, ...records] = parseJsonLines(readFileSync(path));
  const version = Number(header?.version ?? 1);
  if (header?.type !== "session" || !(version <= NEWEST_PI_FORMAT)) {
    throw new HarnessError("storage_error", `${path} is not a session of Pi's formats 1 to ${NEWEST_PI_FORMAT}`);
  }
  const branch = activeBranch(version < 2 ? records.map(withIds) : records);
  const edits = new Map(branch.filter((entry) => entry.type === "context_edit").map((edit) => [edit.targetId, edit]));
  const translated = branch.map((entry) => translate(entry, edits.get(entry.id)));
  const entries = withCallsClosed(translated.filter((entry) => entry !== undefined));

  // Pi may start the kept part of a compaction at any entry; ours starts at a message.
  const inContext = new Set(
    entries.filter(({ type }) => type === "message" || type === "custom_message").map((entry) => entry.id),
  );
  for (const entry of entries.filter(({ type }) => type === "compaction")) {
    const start = branch.findIndex((each) => each.id === entry.firstKeptEntryId);
    if (start !== -1) entry.firstKeptEntryId = branch.slice(start).find((each) => inContext.has(each.id))?.id;
  }

  const copy = { ...createHeader(id, String(header.cwd)), importedFrom: path };
  const name = piThreadTitle(records);
  if (name) entries.push({ type: "session_info", id: "title", timestamp: copy.timestamp, name });
  return [copy, ...entries.map((entry, index) => ({ ...entry, parentId: entries[index - 1]?.id ?? null }))];
}
