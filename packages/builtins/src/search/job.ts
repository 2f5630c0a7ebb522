import type { Limits } from "../limits.ts";

/** What `find` or `grep` looks for. */
export interface SearchQuery {
  /** The absolute path of a folder, or for `grep` also of one file. */
  readonly root: string;
  readonly glob?: string;
  /** Without it, the search lists paths. */
  readonly text?: { readonly pattern: RegExp; readonly context: number };
  readonly limit: number;
}

/** All that the search thread is given. */
export interface SearchJob extends SearchQuery {
  readonly cwd: string;
  /** How `root` is written in the output. */
  readonly shownRoot: string;
  /** Git's ignore file for all of the user's repositories. */
  readonly globalIgnoreFile: string;
  readonly limits: Limits;
}

/** What the search thread reports as it goes, so that a search that is stopped still shows what it found. */
export type SearchReport =
  | { readonly type: "found"; readonly lines: string }
  | { readonly type: "skipped"; readonly path: string; readonly reason: string }
  | { readonly type: "limit" };
