import { existsSync } from "node:fs";
import type { CommandInfo } from "@pi-host/core";
import { distance } from "fastest-levenshtein";

const COMMAND_NAME = /^\p{L}[\p{L}\p{N}_:-]{0,99}$/u;
const SUGGESTIONS = 3;

/** How far a typed name is from a command's, in slips. A part of the name, or its letters in another order, is one. */
function slips(typed: string, name: string): number {
  const lettersOf = (word: string): string => [...word].sort().join("");
  const edits = distance(typed, name);
  return name.includes(typed) || lettersOf(name) === lettersOf(typed) ? Math.min(edits, 1) : edits;
}

/** What to tell the user of `/name`, which no command has. Nothing when it is rather a path, as in `/tmp is full`. */
export function describeUnknownCommand(
  name: string,
  commands: readonly Pick<CommandInfo, "name">[],
): string | undefined {
  if (!COMMAND_NAME.test(name) || existsSync(`/${name}`)) return undefined;
  const ranked = commands.map((each) => ({
    name: each.name,
    slips: slips(name.toLowerCase(), each.name.toLowerCase()),
  }));
  const fewest = ranked.reduce((least, each) => Math.min(least, each.slips), Math.ceil(name.length / 4));
  const nearest = ranked
    .filter((each) => each.slips === fewest)
    .slice(0, SUGGESTIONS)
    .map((each) => `/${each.name}`);
  return `There is no command /${name}.${nearest.length > 0 ? ` Did you mean ${nearest.join(" or ")}?` : ""}`;
}
