/** What a command may do with files. Every path exists, and is no link. */
export interface Mounts {
  readonly writable: readonly string[];
  /** In those. */
  readonly readOnly: readonly string[];
  readonly hidden: readonly string[];
  /** In those. */
  readonly readable: readonly string[];
  /** The hidden files that Git tracks. */
  readonly tracked?: readonly string[];
}

/** The variable that holds the confined script. In the wrapper's own line it would be quoted three times over. */
export const SCRIPT_VARIABLE = "PI_CONFINE_SCRIPT";

/** The folders below a session's own. Commands write only in `temporary`. */
export const FOLDERS = { empty: "empty", standIns: "stand-ins", git: "git", temporary: "tmp" } as const;

export type ToRuntime =
  | { readonly type: "wrap"; readonly id: string; readonly mounts: Mounts }
  | { readonly type: "verdict"; readonly question: number; readonly isAllowed: boolean };

/** The start is answered as a request with the id `start`. */
export type FromRuntime =
  | { readonly type: "answer"; readonly id: string; readonly line?: string; readonly error?: string }
  | { readonly type: "question"; readonly question: number; readonly host: string; readonly port?: number }
  | { readonly type: "stopped"; readonly id: string; readonly what: string };
