import { basename, dirname } from "node:path";
import { type Content, type Message, type SessionEntry, type ToolCallContent, textOf } from "@pi-host/core";
import { isSecretFileName } from "@pi-host/support/protected-names";
import { type QuotedFile, quotedFile, quoteFile } from "@pi-host/support/quoted-file";
import { SecretMask } from "@pi-host/support/secret-mask";

const LEFT_OUT = "Left out, because it may hold secrets.";
/** A shorter value, or a plain word such as `production`, is more likely ordinary text than a secret. */
const MIN_VALUE_LENGTH = 8;
/** What follows a name, as in `A=b`, `a: b` and `"a": "b"`. */
const NAMED_VALUE = /[=:]\s*(?:"([^"\n]*)"|'([^'\n]*)'|(?!\w+=)([^\s,;]+))/g;
/** With its name, even a short value is unmistakable. */
const ASSIGNMENT = /\b[A-Z][A-Z\d_]{0,127}=\S+/g;
/** A line of a key, or a file that is one token. */
const BARE_VALUE = /^[\w+/=.-]{16,}$/gm;
/** So many lines are also known whole, for forms such as `password hunter2`. */
const MAX_LINES = 200;

function valuesIn(text: string): string[] {
  const named = [...text.matchAll(NAMED_VALUE)].map(([, ...forms]) => forms.join(""));
  const lines = text.split("\n", MAX_LINES).map((line) => line.trim());
  const values = [...named, ...(text.match(BARE_VALUE) ?? []), ...lines.filter((line) => /\d/.test(line))];
  return values.filter((value) => value.length >= MIN_VALUE_LENGTH && !/^[a-z]+$/.test(value));
}

/** Of a call's arguments, these say only what it was about. */
function subjectOf({ path, command }: Record<string, unknown>): Record<string, unknown> {
  return { ...(path !== undefined && { path }), ...(command !== undefined && { command }) };
}

function withTexts<Value>(value: Value, change: (text: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (_, each) => (typeof each === "string" ? change(each) : each));
}

/** A part of the user's message that is a mentioned file with secrets. */
function secretMentionIn(part: Content, isGuarded: (path: string) => boolean): QuotedFile | undefined {
  const quoted = part.type === "text" ? quotedFile(part.text) : undefined;
  if (!quoted) return undefined;
  const path = quoted.place.replace(/#L\d[\dL:-]*$/, "");
  return isSecretFileName(basename(path), basename(dirname(path))) || isGuarded(path) ? quoted : undefined;
}

const isMarked = (entry: SessionEntry): boolean => "holdsSecrets" in entry && entry.holdsSecrets === true;

function messageOf(entry: SessionEntry): Message | undefined {
  return entry.type === "message" || entry.type === "child" ? entry.message : undefined;
}

/**
 * A branch without what its calls, subagents, jobs and mentions took from files with secrets, or wrote to them, wherever
 * that is repeated.
 */
export function withoutSecrets(
  branch: readonly SessionEntry[],
  isGuarded: (path: string) => boolean,
): readonly SessionEntry[] {
  const mentionsOf = (message?: Message): Content[] =>
    message?.role === "user" && Array.isArray(message.content) ? message.content : [];
  const hasSecrets = (entry: SessionEntry): boolean =>
    isMarked(entry) || mentionsOf(messageOf(entry)).some((part) => secretMentionIn(part, isGuarded));
  if (!branch.some(hasSecrets)) return branch;
  const entries: SessionEntry[] = structuredClone([...branch]);
  const mask = new SecretMask();
  const learn = (text: string): string => {
    for (const value of [...valuesIn(text), ...(text.match(ASSIGNMENT) ?? [])]) mask.add(value);
    return text;
  };

  /** The latest call of each id. */
  const calls = new Map<string, ToolCallContent>();
  const secretJobs = new Set<string>();
  /** The call that started each subagent, and those whose subagent has met a secret. */
  const starters = new Map<string, string | undefined>();
  const secretReports = new Set<string | undefined>();
  for (const entry of entries) {
    if (entry.type === "child" && entry.step === "start") starters.set(entry.childId, entry.toolCallId);
    const message = messageOf(entry);
    for (const part of mentionsOf(message)) {
      const quoted = secretMentionIn(part, isGuarded);
      if (!quoted) continue;
      learn(quoted.text);
      Object.assign(part, { text: quoteFile(quoted.place, LEFT_OUT) });
    }
    if (message?.role === "assistant") {
      for (const part of message.content) if (part.type === "toolCall") calls.set(part.id, part);
    }
    if (message?.role !== "toolResult") continue;
    const call = calls.get(message.toolCallId);
    const isOfSecretJob = message.toolName === "job" && secretJobs.has(String(call?.arguments.id));
    const holdsFile = isOfSecretJob || isMarked(entry);
    if (!secretReports.delete(message.toolCallId) && !holdsFile) continue;
    if (entry.type === "child") secretReports.add(starters.get(entry.childId));
    const { jobId } = Object(message.details);
    if (jobId !== undefined) secretJobs.add(String(jobId));
    // Most of a report is ordinary text.
    if (holdsFile) learn(textOf(message.content));
    message.content = [{ type: "text", text: LEFT_OUT }];
    if (call && holdsFile) call.arguments = subjectOf(withTexts(call.arguments, learn));
  }
  return entries.map((entry) => withTexts(entry, (text) => mask.apply(text)));
}
