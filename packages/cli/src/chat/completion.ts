import { basename } from "node:path";
import {
  type AutocompleteSuggestions,
  CombinedAutocompleteProvider,
  fuzzyFilter,
  type SlashCommand,
} from "@earendil-works/pi-tui";
import { exec } from "@pi-host/harness/internal";
import { LIMITS } from "../limits.ts";
import { clean } from "./style.ts";

const OPEN_MENTION = /(?<=^|[\s(])@(?:"([^"]*)|([^\s"]*))$/;
const SUGGESTED_FILES = 30;

async function listFiles(): Promise<string[]> {
  const { findRipgrep } = await import("@pi-host/builtins/programs");
  const args = ["--files", "--hidden", "--no-config", "--glob", "!.git", "--path-separator", "/"];
  const { stdout } = await exec(await findRipgrep(), args, {
    cwd: process.cwd(),
    env: process.env,
    maxBuffer: LIMITS.messageBytes,
    timeout: LIMITS.fileListMs,
  });
  return stdout.split("\n").filter((path) => path && path === clean(path) && !path.includes('"'));
}

/** Completes `/commands`, `@files` from the whole project, and paths on Tab. */
export class Completion extends CombinedAutocompleteProvider {
  #listing?: { files: Promise<string[]>; at: number };

  constructor(commands: readonly SlashCommand[]) {
    const cleaned = commands.map(({ name, description = "", argumentHint = "" }) => ({
      name: clean(name),
      description: clean(description),
      argumentHint: clean(argumentHint),
    }));
    super(cleaned, process.cwd());
  }

  override async getSuggestions(
    ...request: Parameters<CombinedAutocompleteProvider["getSuggestions"]>
  ): Promise<AutocompleteSuggestions | null> {
    const [lines, line, column] = request;
    const [prefix, quoted, bare] = OPEN_MENTION.exec(lines[line]?.slice(0, column) ?? "") ?? [];
    if (prefix === undefined) {
      const found = await super.getSuggestions(...request);
      // A file's name can hold an escape sequence too.
      return found && { ...found, items: found.items.filter(({ value }) => value === clean(value)) };
    }
    const query = quoted ?? bare ?? "";
    const files = await this.#files();
    const folded = query.toLowerCase();
    const byName = files.filter((path) => basename(path).toLowerCase().startsWith(folded));
    const near = byName.length < SUGGESTED_FILES ? fuzzyFilter(files, query, (path) => path) : [];
    const paths = [...new Set([...byName.sort((a, b) => a.length - b.length), ...near])].slice(0, SUGGESTED_FILES);
    const items = paths.map((path) => ({
      value: /\s|[.,;:!?)]$/.test(path) || quoted !== undefined ? `@"${path}"` : `@${path}`,
      label: basename(path),
      description: path,
    }));
    return items.length > 0 ? { items, prefix } : null;
  }

  #files(): Promise<string[]> {
    if (!this.#listing || performance.now() - this.#listing.at > LIMITS.fileListMs) {
      this.#listing = { files: listFiles().catch(() => []), at: performance.now() };
    }
    return this.#listing.files;
  }
}
