import { setTimeout as delay } from "node:timers/promises";
import * as clack from "@clack/prompts";
import type { Choice } from "@pi-host/harness";
import { inert, spelledOut, tell } from "./text.ts";

// An `Asker` for a terminal that prints line by line. Each resolves to nothing when the user presses Escape or Ctrl-C, or `signal` aborts.

/** From this many choices on, a list can be searched by typing. */
const SEARCHABLE_FROM = 12;

/** Long enough to read what waits in the terminal. */
const TYPEAHEAD_MS = 30;

const output = process.stderr;

export function show(detail: string): void {
  tell(spelledOut(detail));
}

export async function askChoice<Id extends string>(
  message: string,
  choices: readonly Choice<Id>[],
  signal?: AbortSignal,
): Promise<Id | undefined> {
  const options = choices.map(({ id, name, description }) => ({
    value: id as string,
    label: inert(name),
    hint: description,
  }));
  const ask = choices.length < SEARCHABLE_FROM ? clack.select<string> : clack.autocomplete<string>;
  const answer = await ask({ message: inert(message), options, maxItems: SEARCHABLE_FROM, output, signal });
  return choices.find(({ id }) => id === answer)?.id;
}

export async function askText(
  message: string,
  { secret, placeholder, signal }: { secret?: boolean; placeholder?: string; signal?: AbortSignal },
): Promise<string | undefined> {
  const answer = await (secret ? clack.password : clack.text)({ message: inert(message), placeholder, output, signal });
  return clack.isCancel(answer) ? undefined : (answer ?? "");
}

/** One key answers. Enter, or a letter that is no choice, picks nothing. Ctrl-C also interrupts the process. */
export async function askKey<Id extends string>(
  message: string,
  choices: Readonly<Record<string, Choice<Id>>>,
  signal: AbortSignal,
): Promise<Id | undefined> {
  const options = Object.entries(choices).map(([value, { name }]) => ({ value, label: inert(name) }));
  const stray = new AbortController();
  const onKey = (typed = ""): void => {
    // Otherwise "cancel" would answer with its `a`.
    if (/^\p{L}$/u.test(typed) && !choices[typed.toLowerCase()]) stray.abort();
    // The terminal sends no signal while it is read key by key.
    if (typed === "\x03") process.emit("SIGINT", "SIGINT");
  };
  process.stdin.on("keypress", onKey);
  const key = await clack
    .selectKey({ message: inert(message), options, output, signal: AbortSignal.any([signal, stray.signal]) })
    .finally(() => process.stdin.off("keypress", onKey));
  if (stray.signal.aborted) return undefined;
  return typeof key === "string" ? choices[key]?.id : undefined;
}

/** `y` and `n` answer, and so do the arrows and Enter, which start at no. */
export async function askYesOrNo(
  message: string,
  { yes, no }: { yes: string; no: string },
  signal: AbortSignal,
): Promise<boolean> {
  const options = { message: inert(message), active: yes, inactive: no, initialValue: false, output, signal };
  return (await clack.confirm(options)) === true;
}

/** Discards what was typed before a question is shown, such as the Enter after the last one's `y`. */
export async function ready(): Promise<void> {
  process.stdin.setRawMode(true).resume();
  await delay(TYPEAHEAD_MS);
  process.stdin.setRawMode(false).pause();
}
