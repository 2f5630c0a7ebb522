import { type AssistantMessage, type SessionEntry, textOf } from "@pi-host/core";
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

function valuesIn(text: string): string[] {
  const named = [...text.matchAll(NAMED_VALUE)].map(([, ...forms]) => forms.join(""));
  const values = [...named, ...(text.match(BARE_VALUE) ?? [])];
  return values.filter((value) => value.length >= MIN_VALUE_LENGTH && !/^[a-z]+$/.test(value));
}

/** Of a call's arguments, these say only what it was about. */
function subjectOf({ path, command }: Record<string, unknown>): Record<string, unknown> {
  return { ...(path !== undefined && { path }), ...(command !== undefined && { command }) };
}

function withTexts<Value>(value: Value, change: (text: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (_, each) => (typeof each === "string" ? change(each) : each));
}

/** A branch without what its calls read from files with secrets, or wrote to them, wherever that is repeated. */
export function withoutSecrets(branch: readonly SessionEntry[]): readonly SessionEntry[] {
  if (!branch.some((entry) => entry.type === "message" && entry.holdsSecrets)) return branch;
  const entries: SessionEntry[] = structuredClone([...branch]);
  const mask = new SecretMask();
  const learn = (text: string): string => {
    for (const value of [...valuesIn(text), ...(text.match(ASSIGNMENT) ?? [])]) mask.add(value);
    return text;
  };

  let answer: AssistantMessage | undefined;
  for (const entry of entries) {
    if (entry.type !== "message") continue;
    const { message, holdsSecrets } = entry;
    if (message.role === "assistant") answer = message;
    if (message.role !== "toolResult" || !holdsSecrets) continue;
    learn(textOf(message.content));
    message.content = [{ type: "text", text: LEFT_OUT }];
    for (const part of answer?.content ?? []) {
      if (part.type === "toolCall" && part.id === message.toolCallId)
        part.arguments = subjectOf(withTexts(part.arguments, learn));
    }
  }
  return entries.map((entry) => withTexts(entry, (text) => mask.apply(text)));
}
