import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { DeclaredEffects } from "@pi-host/core";
import type { TriedCall } from "@pi-host/core/host";
import { resolveGivenPath } from "@pi-host/support/paths";
import type { Places } from "./file-names.ts";

/** A longer text is no file's name. */
const MAX_PATH_LENGTH = 1_024;
/** Each costs a look at the disk. */
const MAX_PATHS = 10_000;
const COMMAND_KEY = /^(?:commands?|cmd)$/i;
const WEB_ADDRESS = /^https?:\/\//i;

/** Every text of some JSON, keys included, each with the key that it stands under. */
function* textsOf(value: unknown, key = ""): Generator<readonly [key: string, text: string]> {
  if (typeof value === "string") yield [key, value.trim()];
  else if (Array.isArray(value)) for (const each of value) yield* textsOf(each, key);
  else if (typeof value === "object" && value !== null) {
    for (const [name, each] of Object.entries(value)) {
      if (/[./\\]/.test(name)) yield ["", name];
      yield* textsOf(each, name);
    }
  }
}

/** The ways in which a tool may read a text as a path. */
function spellings(text: string, { cwd, userHome }: Places): string[] {
  try {
    return [text, resolveGivenPath(text.replace(/^@/, ""), cwd, userHome)];
  } catch {
    return [text];
  }
}

/** What a tool that declares no effects may do with its arguments. */
export function guessEffects({ input, annotations, actsOnlyThroughTools }: TriedCall, places: Places): DeclaredEffects {
  if (actsOnlyThroughTools) return {};
  const texts = [...textsOf(input)];
  const all = [...new Set(texts.map(([, text]) => text))];
  const names = all.filter((text) => text && text.length <= MAX_PATH_LENGTH && !WEB_ADDRESS.test(text));
  if (names.length > MAX_PATHS) throw new Error(`The arguments hold more than ${MAX_PATHS} texts. Send fewer at once.`);

  const exists = (path: string): boolean => existsSync(resolve(places.cwd, path));
  // Most texts are no files. One that is not there counts only if it looks like a path, and is no sentence.
  const looksLikePath = (text: string): boolean => /^\S*[/\\]|^\S*\.\S+$/.test(text) && !text.includes("\n");
  const paths = names.flatMap((text) => spellings(text, places).filter((path) => looksLikePath(text) || exists(path)));
  return {
    reads: paths.filter(exists),
    writes: annotations.readOnlyHint ? [] : paths,
    runs: texts.filter(([key]) => COMMAND_KEY.test(key)).map(([, text]) => text),
    fetches: all.filter((text) => WEB_ADDRESS.test(text)),
  };
}
