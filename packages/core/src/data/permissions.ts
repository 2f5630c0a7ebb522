/** Who may run what without asking. */
export type PermissionMode = "ask" | "accept-edits" | "read-only" | "allow-all";

/** What a rule or a vote says of a call: run it, put it to the user, or refuse it. */
export type PermissionDecision = "allow" | "ask" | "deny";

/** Rules by what they do, such as `Bash(git status *)`, `Edit(docs/**)` or `mcp__github__get_*`. */
export interface PermissionRules {
  readonly allow?: readonly string[];
  readonly ask?: readonly string[];
  readonly deny?: readonly string[];
}

/** A rule in force. */
export interface PermissionRuleInfo {
  readonly rule: string;
  readonly decision: PermissionDecision;
  /** Where it was written, for people. */
  readonly source: string;
  /** It comes from an "always" answer, so `forgetPermissionRule` can remove it. */
  readonly remembered: boolean;
}

/** A call that rules are tried on. It need not have been made. */
export interface ToolUse {
  readonly toolName: string;
  readonly input: Readonly<Record<string, unknown>>;
}

/** What a handler of `tool_permission` or `permission_request` returns. */
export interface VoteResult {
  decision: PermissionDecision;
  /** Why, for the user and the model. */
  reason?: string;
}

/** What would become of a call, and why. */
export interface PermissionCheck extends Required<VoteResult> {
  /** A rule decides it, and not the mode, a protected file or an "always" for the whole tool. */
  byRule?: boolean;
  /** It is asked about because it touches a protected file. */
  byProtection?: boolean;
  /** The call only reads, whatever becomes of it. */
  changesNothing?: boolean;
}

/** One handler's vote. `by` is its extension. */
export interface Vote extends Readonly<VoteResult> {
  readonly by: string;
}

/** Whether the model may read a file. `ask` is a rule's doing, and `protected` means that the file may hold secrets. */
export type ReadPermission = PermissionDecision | "protected";

/** A file, or a folder with all that is in it. */
export interface GuardedPath {
  /** Absolute, with links resolved. */
  readonly path: string;
  /** A deny or ask rule guards it, and not only its protection. */
  readonly byRule: boolean;
}

/** What the rules and the protected files make of the disk as it is now. */
export interface GuardedFiles {
  /** The session's folders with links resolved, the one that was asked about first. */
  readonly folders: readonly string[];
  /** What is not to be read, nor changed. */
  readonly unreadable: readonly GuardedPath[];
  /** What is not to be changed, in those folders. A link is listed beside what it leads to. */
  readonly unwritable: readonly GuardedPath[];
  /** What may be read although it lies in an unreadable folder. */
  readonly readable: readonly string[];
}

/** A question about a call, before the user gets it. */
export interface PermissionQuestion {
  /** One line that says what would happen. */
  readonly title: string;
  /** Why it is asked, where more than the mode is the cause. */
  readonly reason?: string;
  /** A rule or a vote demands the question, so only a person can say yes. */
  readonly explicit: boolean;
  /** Nobody is there to answer. */
  readonly unattended: boolean;
}
