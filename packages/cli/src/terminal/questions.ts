import * as clack from "@clack/prompts";
import type { Choice } from "@pi-host/harness";
import { inert } from "./text.ts";

// Each resolves to nothing when the user presses Escape or Ctrl-C, or `signal` aborts.

/** From this many choices on, a list can be searched by typing. */
const SEARCHABLE_FROM = 12;

const output = process.stderr;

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
