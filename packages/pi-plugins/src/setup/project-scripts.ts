import { existsSync, readFileSync, statSync } from "node:fs";
import { isAbsolute, relative, resolve } from "node:path";
import type { ExtensionAPI } from "@pi-host/core";
import { isInside } from "@pi-host/support/paths";
import { mainCheckoutOf, projectOf } from "@pi-host/support/project";
import { commandWords, type Hook } from "../formats/hooks.ts";
import { shellWords } from "../formats/shell-text.ts";

const PROJECT_VARIABLE = /^(?:\$\{?(?:CLAUDE_PROJECT_DIR|PWD)(?::-[^}]*)?\}?|\$\(pwd\))/;
const REPOSITORY_TOP = /^\$\(git rev-parse --show-toplevel\)/;
const INTERPRETER = /(?:^|\/)(?:\.|source|(?:ba|z|da)?sh|node|deno|bun|python[\d.]*|ruby|perl|php|pwsh)$/;
/** Hooks write to such files as they run, and each change would end the trust. One that is run still counts. */
const DATA_FILE = /\.(?:md|txt|log|jsonl?|csv|lock)$/i;

const isExecutable = (path: string): boolean => (statSync(path).mode & 0o111) !== 0;

function stampOf(path: string): string | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? [path, stats.ino, stats.size, stats.ctimeMs].join() : undefined;
  } catch {
    return undefined;
  }
}

/** The project's files that a hook names, as things stand. The user's and plugins' hooks count only where they run one. */
export function scriptsOf(hook: Hook): string[] {
  return scriptsFrom(hook.source.folder, hook, () => true);
}

function scriptsFrom(project: string, { action, source }: Hook, isWanted: (word: string) => boolean): string[] {
  if (action.type !== "command") return [];
  // A session may be opened in a subfolder, and the whole repository is the project's.
  const top = projectOf(project);
  const toTop = relative(project, top) || ".";
  const words = commandWords(action)
    .flatMap((word) => shellWords(word))
    .concat(action.args ? commandWords(action) : [])
    .filter(isWanted)
    .map((word) =>
      word
        .replace(/^[\w-]+=/, "")
        .replace(PROJECT_VARIABLE, ".")
        .replace(REPOSITORY_TOP, toTop),
    );
  // After `cd scripts`, a later word starts there.
  const folders = [
    project,
    ...words.filter((_word, index) => words[index - 1] === "cd").map((word) => resolve(project, word)),
  ];
  const scripts = words.flatMap((word, index) => {
    const isInterpreted = INTERPRETER.test(words.slice(0, index).findLast((each) => !each.startsWith("-")) ?? "");
    const isRun = (path: string): boolean => isInterpreted || (word.includes("/") && isExecutable(path));
    const counts = (path: string): boolean =>
      source.kind === "project" ? !DATA_FILE.test(path) || isRun(path) : !isAbsolute(word) && isRun(path);
    return folders
      .map((folder) => resolve(folder, word))
      .filter((path) => isInside(top, path) && stampOf(path) && counts(path));
  });
  return [...new Set(scripts)];
}

/** The scripts that a hook would find from a folder, each with its text. `$CLAUDE_PROJECT_DIR` does not move. */
function relativeScripts(hook: Hook, folder: string): string {
  const scripts = scriptsFrom(folder, hook, (word) => !word.includes("CLAUDE_PROJECT_DIR") && !isAbsolute(word));
  return JSON.stringify(scripts.map((path) => [relative(folder, path), readFileSync(path, "latin1")]));
}

/**
 * Where a hook runs for an agent that works in `cwd`. It follows the agent into a worktree, unless it would run other
 * scripts there than those that the user has trusted.
 */
export function folderFor(hook: Hook, cwd: string): string {
  const { folder } = hook.source;
  if (cwd === folder) return folder;
  const [own, agents] = [projectOf(folder), projectOf(cwd)];
  if (own === agents || !mainCheckoutOf(agents)) return folder;
  const there = resolve(agents, relative(own, folder));
  return existsSync(there) && relativeScripts(hook, there) === relativeScripts(hook, folder) ? there : folder;
}

/** Puts a hook's scripts in the project to the user again when they change, as they may in the middle of a session. */
export class ScriptTrust {
  readonly #pi: ExtensionAPI;
  readonly #checked = new Map<Hook, { stamp: string; granted: Promise<string[]> }>();

  constructor(pi: ExtensionAPI) {
    this.#pi = pi;
  }

  /** Throws when the hook names a script that is not trusted. */
  async demand(hook: Hook): Promise<void> {
    const scripts = scriptsOf(hook);
    if (scripts.length === 0) return;
    const stamp = scripts.map(stampOf).join("\n");
    let checked = this.#checked.get(hook);
    if (checked?.stamp !== stamp) checked = { stamp, granted: this.#pi.trustedFiles(scripts) };
    this.#checked.set(hook, checked);
    const granted = await checked.granted;
    const refused = scripts.find((path) => !granted.includes(path));
    if (refused) throw new Error(`${refused} is not trusted`);
  }
}
