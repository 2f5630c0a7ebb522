import { relative, sep } from "node:path";
import type { ExtensionAPI } from "@pi-host/core";
import { isInside } from "@pi-host/support/paths";
import { repositoryOf } from "@pi-host/support/project";
import { userHome } from "../files/paths.ts";
import { inBatches, type RipgrepRun, runRipgrep } from "./ripgrep.ts";

const IGNORED = /^DEBUG\|ignore::walk\|.*?: ignoring \.[/\\](.*): Ignore\(IgnoreMatch\((\w+)/s;
const FAILED = /^\.[/\\](.*): (.*?)(?: \(os error \d+\))?$/s;
const REFUSED_PATTERN =
  /^(?:regex parse error|PCRE2: error compiling|compiled regex exceeds|the literal|pattern contains)/;

/** Only Git's ignore files count. Git goes by the file system, which ignores case by default on macOS and Windows. */
const AS_GIT = ["--no-ignore-dot", ...(process.platform === "linux" ? [] : ["--ignore-file-case-insensitive"])];
/** The ignore files in and below a folder, and none above it. */
const OWN_RULES = [...AS_GIT, "--no-require-git", "--no-ignore-parent"];

export const withSlashes = (path: string): string => path.replaceAll(sep, "/");

/** An engine of ripgrep does not take the pattern. */
export class PatternError extends Error {}

/** A folder as one search sees it. Paths are relative to it, with forward slashes. */
export class Scope {
  readonly root: string;
  /** Why a path could not be searched. */
  readonly failures: Map<string, string> = new Map();
  readonly #pi: ExtensionAPI;
  readonly #ignoreFlags: readonly string[];

  constructor(pi: ExtensionAPI, root: string, ignoreFlags: readonly string[] = ["--no-ignore"]) {
    this.root = root;
    this.#pi = pi;
    this.#ignoreFlags = ignoreFlags;
  }

  /** Leaves out what Git ignores, unless that is `root` itself: then the search was asked to look there. */
  static async open(pi: ExtensionAPI, root: string, signal: AbortSignal): Promise<Scope> {
    const repository = repositoryOf(root);
    const top = repository ?? (isInside(pi.cwd, root) ? pi.cwd : root);
    const flags = repository ? AS_GIT : [...AS_GIT, "--no-require-git"];
    if (relative(top, root) === "") return new Scope(pi, root, repository ? flags : OWN_RULES);

    const names = relative(top, root).split(sep);
    const steps = names.map((_, index) => names.slice(0, index + 1).join("/"));
    const ignored = await new Scope(pi, top, flags).ignoredIn(["", ...steps.slice(0, -1)], signal);
    const isIgnored = steps.some((step) => ignored.has(step));
    return new Scope(pi, root, isIgnored ? OWN_RULES : flags);
  }

  /** Runs ripgrep here. It includes hidden files, follows no links and stays out of `.git`. */
  async run(
    args: readonly string[],
    output: Pick<RipgrepRun, "separator" | "onRecord" | "signal"> & { onLog?(message: string): void },
  ): Promise<void> {
    const pi = this.#pi;
    let refusal: string | undefined;
    await runRipgrep({
      args: ["--hidden", "--glob=!.git", ...this.#ignoreFlags, ...args],
      cwd: this.root,
      // These lead to Git's ignore file for all of the user's repositories.
      env: { HOME: userHome(pi), USERPROFILE: userHome(pi), XDG_CONFIG_HOME: pi.env("XDG_CONFIG_HOME") },
      onMessage: (message) => {
        if (message.startsWith("DEBUG|")) return output.onLog?.(message);
        const [, path, reason = ""] = FAILED.exec(message) ?? [];
        if (REFUSED_PATTERN.test(message)) refusal = message;
        // Git passes over a faulty line of an ignore file in silence.
        else if (path !== undefined && !/: line \d+: /.test(message)) this.failures.set(withSlashes(path), reason);
      },
      ...output,
    });
    if (refusal) throw new PatternError(refusal);
  }

  /** Walks, and reports each entry that ripgrep skips with the kind of rule. It names those only in its debug log. */
  reportSkipped(
    args: readonly string[],
    signal: AbortSignal,
    report: (path: string, by: string) => void,
  ): Promise<void> {
    const onLog = (message: string): void => {
      const [, path, by = ""] = IGNORED.exec(message) ?? [];
      if (path) report(withSlashes(path), by);
    };
    return this.run(["--files", "--debug", ...args], { separator: "\0", onLog, signal });
  }

  /** The ignored entries directly in these folders. */
  async ignoredIn(folders: Iterable<string>, signal: AbortSignal): Promise<Set<string>> {
    const ignored = new Set<string>();
    const depth = [...folders].reduce((deepest, folder) => Math.max(deepest, folder.split("/").length), 0);
    // With its own rules only, a walk that started lower would miss the ignore files of `root`.
    const walks =
      this.#ignoreFlags === OWN_RULES
        ? [[`--max-depth=${depth}`, "./"]]
        : inBatches(folders).map((batch) => ["--max-depth=1", ...batch]);
    for (const walk of depth > 0 ? walks : []) {
      await this.reportSkipped(walk, signal, (path) => ignored.add(path));
    }
    return ignored;
  }
}
