import type { Limits } from "../limits.ts";
import type { Selection } from "./listing.ts";
import type { Scope } from "./scope.ts";
import type { TrackedEntry } from "./tracked.ts";
import type { ReadFilter } from "./withheld.ts";

/** What `grep` looks for in each file, and what it tells. */
export interface TextQuery {
  readonly pattern: string;
  readonly literal?: boolean;
  readonly ignoreCase?: boolean;
  readonly context: number;
  readonly output?: "lines" | "files" | "count";
}

/** What `find` or `grep` looks for. */
export interface SearchQuery {
  /** The absolute path of a folder, or for `grep` also of one file. */
  readonly root: string;
  readonly glob?: string;
  /** Without it, the search lists paths. */
  readonly text?: TextQuery;
  readonly limit: number;
  /** The results also come as data. */
  readonly isForScript?: boolean;
  /** The search fails rather than leave a result out. */
  readonly needsAll?: boolean;
  /** No line of a file that it refuses is fetched. */
  readonly filter?: ReadFilter;
}

/** One search, with all that its steps share. */
export interface Search extends SearchQuery {
  readonly scope: Scope;
  readonly selection: Selection;
  readonly tracked: Promise<readonly TrackedEntry[]>;
  /** What goes before each path. */
  readonly prefix: string;
  readonly limits: Limits;
  readonly lastCall: AbortSignal;
}

/** What a search gives. */
export interface Found {
  readonly text: string;
  readonly notes: readonly string[];
  /** The same for a script. */
  readonly data: object;
  /** Results were left out for a limit's sake. */
  readonly hasMore: boolean;
}

const NAMED_PATHS = 5;

export function someOf(paths: readonly string[]): string {
  return paths.slice(0, NAMED_PATHS).join(", ") + (paths.length > NAMED_PATHS ? ", …" : "");
}
