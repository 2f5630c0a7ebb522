import { relative } from "node:path";
import type { ExtensionAPI } from "@pi-host/core";
import { canonicalPath, isInside } from "@pi-host/support/paths";
import { projectOf } from "@pi-host/support/project";
import { formatBytes } from "@pi-host/support/text";
import type { Limits } from "../limits.ts";
import { inlineCode } from "../support/markup.ts";
import { grouped } from "../support/text.ts";
import type { Miss, MissReason } from "./changes.ts";
import type { LeftReason } from "./plan.ts";
import type { Restoration } from "./restore.ts";

const NAMED_PATHS = 30;

/** What was recorded of the part of a conversation that is taken back, beside the changes themselves. */
export interface Gaps {
  readonly misses: readonly Miss[];
  readonly problems: readonly string[];
}

/** Words for the user about files, in Markdown. */
export class Report {
  readonly #cwd: string;
  readonly #project: string;
  readonly #limits: Limits;

  constructor(pi: ExtensionAPI, limits: Limits) {
    this.#cwd = canonicalPath(pi.cwd);
    this.#project = projectOf(this.#cwd);
    this.#limits = limits;
  }

  nameOf(path: string): string {
    return isInside(this.#project, path) ? relative(this.#cwd, path) : path;
  }

  /** A label and its paths, or nothing when there are none. */
  line(
    label: string,
    paths: Iterable<string>,
    describe = (path: string): string => inlineCode(this.nameOf(path)),
  ): string[] {
    const all = [...new Set(paths)].sort();
    const more = all.length > NAMED_PATHS ? ` and ${grouped(all.length - NAMED_PATHS)} more` : "";
    return all.length > 0 ? [`${label}: ${all.slice(0, NAMED_PATHS).map(describe).join(", ")}${more}`] : [];
  }

  /** What an undo or a redo did, and what it could not do, as a list. `keptBefore` is from attempts that were cut short. */
  describe(done: Restoration, gaps: Gaps, keptBefore: readonly string[]): string {
    const { undoDays, undoFileBytes } = this.#limits;
    const leftLabels: Record<Exclude<LeftReason, "private">, string> = {
      changed: "Left, because they have changed since",
      declined: "Left, as you chose",
      loss: "Left, because they may be all that remains of something that cannot be restored",
      git: "Left, because Git changed them along with the branch or the commit",
      repository: "Left, so that a repository stays in one piece",
      session: "Left, because another session changed them too",
      "no-copy": "Not restored, because their copy is gone or too large",
    };
    const missLabels: Record<MissReason, string> = {
      ignored: "Not restored, because ignored files are not kept",
      huge: `Not restored, because files over ${formatBytes(undoFileBytes)} are not kept`,
      private: "Not restored, because protected and denied files are not kept",
      outside: "Not restored, because they lay in a place that is not kept",
      unreadable: "Not restored, because they could not be read",
      "moved-in": "Left, because they were moved here from a place that is not kept",
      "too-much": "Not restored, because too much was changed at once",
      repository: "Not restored, because repositories and their commits are not kept",
    };
    const left = Map.groupBy(done.left.keys(), (path) => done.left.get(path));
    const handled = new Set([...done.restored, ...done.removed]);
    const privateMisses = (left.get("private") ?? []).map((path): Miss => ({ path, reason: "private" }));
    const ignored = gaps.misses.filter(({ reason }) => reason === "ignored");
    const isNamedAlready = ({ path, reason }: Miss): boolean =>
      reason === "outside" && ignored.some((folder) => isInside(folder.path, path));
    const misses = [...gaps.misses, ...privateMisses]
      .filter(({ path, isLoss }) => isLoss || !handled.has(path))
      .filter((miss) => !isNamedAlready(miss));
    const withDetail = (path: string): string => {
      const detail = misses.findLast((miss) => miss.path === path && miss.detail)?.detail;
      return inlineCode(this.nameOf(path)) + (detail ? ` (went to ${inlineCode(detail)})` : "");
    };
    const kept = [...keptBefore, ...(done.kept.isEmpty ? [] : [done.kept.folder])];

    const lines = [
      ...this.line("Restored", done.restored),
      ...this.line("Removed", done.removed),
      ...Object.entries(leftLabels).flatMap(([reason, label]) =>
        this.line(label, left.get(reason as LeftReason) ?? []),
      ),
      ...Object.entries(missLabels).flatMap(([reason, label]) => {
        const paths = misses.filter((miss) => miss.reason === reason).map(({ path }) => path);
        return this.line(label, paths, withDetail);
      }),
      ...[...Map.groupBy(done.failures.keys(), (path) => done.failures.get(path))]
        .slice(0, NAMED_PATHS)
        .flatMap(([cause, paths]) => this.line(`Failed with ${inlineCode(cause ?? "")}`, paths)),
      ...[...new Set(gaps.problems)].map((problem) => `Some changes may be left: ${problem}`),
      ...this.line(`What was replaced or removed is kept for ${undoDays} days in`, kept, inlineCode),
      ...this.line(
        `What the files that are left held before is kept for ${undoDays} days in`,
        done.earlier.isEmpty ? [] : [done.earlier.folder],
        inlineCode,
      ),
    ];
    return lines.length > 0 ? lines.map((text) => `- ${text}`).join("\n") : "No file had to change.";
  }
}
