import type { Delivery } from "../api/conversation.ts";
import type { ExecOptions, ExecResult } from "../api/environment.ts";
import type { FormAnswer, FormSchema } from "../api/ui.ts";
import type { DeclaredEffects, Effects } from "../data/effects.ts";
import type { Disposer, ExtensionIdentity, Notice } from "../data/extension.ts";
import type { CustomMessage, UserMessage } from "../data/messages.ts";
import type {
  GuardedFiles,
  PermissionCheck,
  PermissionMode,
  PermissionQuestion,
  PermissionRuleInfo,
  PermissionRules,
  ReadPermission,
  Vote,
} from "../data/permissions.ts";
import type {
  Compaction,
  ContextUsage,
  PlanItem,
  Resources,
  SessionEntry,
  SessionManager,
  SessionOptions,
  StoredSession,
} from "../data/session.ts";
import type { ToolAnnotations, ToolCard, ToolNamespace, ToolOutcome, ToolResult } from "../data/tool.ts";
import type { ModelBridge } from "./model-bridge.ts";

/** How a host asks its user. A missing member answers no. `signal` says that the answer is no longer wanted. */
export interface Dialogs {
  /** `alternative` labels a second kind of yes. A client that cannot offer it asks for yes or no. */
  confirm?(
    question: { title: string; message?: string; alternative?: string },
    signal: AbortSignal,
  ): Promise<boolean | "alternative">;
  select?(question: { title: string; choices: readonly string[] }, signal: AbortSignal): Promise<string | undefined>;
  input?(question: { title: string; placeholder?: string }, signal: AbortSignal): Promise<string | undefined>;
  form?(question: { message: string; schema: FormSchema }, signal: AbortSignal): Promise<FormAnswer>;
  openUrl?(question: { url: string; message: string }, signal: AbortSignal): Promise<boolean>;
}

/** A request to run a tool. */
export interface ToolCall {
  readonly toolCallId: string;
  readonly toolName: string;
  readonly input: unknown;
  /** Set when another tool makes the call. */
  readonly parentToolCallId?: string;
}

/** All that a permission depends on, of a call that is made or only tried. */
export interface TriedCall {
  /** Empty for work that an extension would do itself. */
  readonly toolName: string;
  readonly input: Readonly<Record<string, unknown>>;
  /** The call's folder. */
  readonly cwd: string;
  /** As the tool stated them, so that `link/..` is still there. Absent for a tool that has no `effects`. */
  readonly declaredEffects?: DeclaredEffects;
  /** Empty when the host withdrew its belief in them. */
  readonly annotations: Readonly<ToolAnnotations>;
  readonly namespace?: Readonly<ToolNamespace>;
  /** Whether the host believes that the tool does no more than it says. */
  readonly believed: boolean;
  readonly actsOnlyThroughTools: boolean;
  readonly owner: ExtensionIdentity;
  /** The extensions whose tools and children led to this call, outermost first. */
  readonly callers: readonly ExtensionIdentity[];
}

/** A call that has passed its gates. Its arguments are final. */
export interface PreparedToolCall extends Omit<ToolCall, "input">, TriedCall {
  readonly effects: Effects;
  readonly card: ToolCard;
  /** Why the tool expects the call to fail. A host may refuse with this text instead of asking. */
  readonly failure?: string;
}

/** The extensions' say in a host's decision on a call. */
export interface Authorization {
  readonly signal: AbortSignal;
  /** The votes of `tool_permission`. */
  readonly votes: readonly Vote[];
  /** Shows a question to the handlers of `permission_request`, and resolves to their votes. */
  review(question: PermissionQuestion): Promise<Vote[]>;
}

/** A host's decision on a call. The model reads `reason`. `invalid` is for a call that was bound to fail. */
export type Verdict =
  | { readonly outcome: "allowed"; readonly reason?: undefined }
  | { readonly outcome: "denied" | "invalid"; readonly reason: string };

/** The host's part in every tool call, nested ones too, in the order of a call's life. */
export interface ToolCallSteps {
  /** The call exists. Nothing has been checked yet. */
  requested?(call: ToolCall): void;
  /** Weighs the votes, and may ask the user. Without it, a vote to deny refuses and a vote to ask opens `dialogs.confirm`. */
  authorize?(call: PreparedToolCall, authorization: Authorization): Verdict | Promise<Verdict>;
  /** The tool is about to run. Throwing stops it. */
  started?(call: PreparedToolCall): void;
  progressed?(call: ToolCall, partial: ToolResult): void;
  /** The call is over, whether or not the tool ran. Only for nested calls: the host awaits its own. */
  nestedEnded?(call: ToolCall, outcome: ToolOutcome): void;
}

/** What `setActiveTools` and `declareTools` have changed, for a host to store and hand back. */
export interface ToolSelection {
  readonly removed: readonly string[];
  readonly declared: readonly string[];
}

/** A mode as it was when it was chosen, for a host to store and hand back. */
export interface ChosenMode {
  readonly id: string;
  readonly permissions: PermissionMode;
  /** The extension whose mode it is. */
  readonly owner?: string;
}

/** A message that an extension sent. */
export interface OutgoingMessage {
  readonly message: UserMessage | CustomMessage;
  readonly deliverAs: Delivery;
  readonly triggerTurn: boolean;
}

/** The user's home folder, settings, trust and stored sessions. Without it, extensions see this process's variables and trust no file. */
export interface EnvironmentBridge {
  readonly home: string;
  readonly additionalDirectories: readonly string[];
  dataDir(extension: ExtensionIdentity): string;
  /** The extension's settings, and where they stand, for error messages. */
  settings(extension: ExtensionIdentity): { value: unknown; location: string };
  env(name: string): string | undefined;
  /** What the programs of `exec` inherit. */
  readonly variables: Readonly<Record<string, string | undefined>>;
  trustedFiles(absolutePaths: readonly string[]): Promise<string[]>;
  /** The paths of the skills, templates and agents that extension packages declare. */
  packagedResources(): Resources;
  listSessions(): Promise<StoredSession[]>;
  /** Resolves to nothing for a session that is not this project's. */
  readSession(id: string): Promise<readonly SessionEntry[] | undefined>;
}

/** A conversation that is kept, shown and run. Without it, the log is empty and a command's reply is a notice. */
export interface ConversationBridge {
  readonly sessionManager: SessionManager;
  reply(markdown: string): void;
  commandsChanged(): void;
  toolSelectionChanged(selection: ToolSelection): void;
  send(outgoing: OutgoingMessage, sender: ExtensionIdentity): void;
  /** Returns nothing when there is no run to hold. */
  holdRun(label: string): Disposer | undefined;
  setPlan(items: readonly PlanItem[]): void;
  appendEntry(customType: string, data: unknown): void;
  /** Makes the conversation go on from this entry, or with `null` from its start. */
  setLeaf(entryId: string | null): void;
  setSessionName(name: string): void;
  getSessionOptions(): SessionOptions;
  setSessionOptions(changes: Partial<SessionOptions>): void;
  getContextUsage(): ContextUsage | undefined;
  isIdle(): boolean;
  abort(): void;
  compact(options: { customInstructions?: string; signal: AbortSignal }): Promise<Compaction | undefined>;
  reload(): void;
}

/** Modes and permission rules. Without it, the mode is `ask` and there are no rules. */
export interface PermissionBridge {
  /** The mode that was last chosen. */
  getMode(): ChosenMode;
  /** Stores a choice. `getMode` must give it at once. */
  setMode(mode: ChosenMode): void | Promise<void>;
  modesChanged(): void;
  addPermissionRules(rules: PermissionRules, source: string, folder?: string): Disposer;
  /** A restriction is not in force, so calls wait for the user's word until this is taken back. */
  reportMissingGuard(problem: string): Disposer;
  getPermissionRules(): PermissionRuleInfo[];
  forgetPermissionRule(rule: string): Promise<boolean>;
  checkPermission(call: TriedCall): Promise<PermissionCheck>;
  matchesPermissionRule(rule: string, call: TriedCall): Promise<boolean>;
  /** The files that the lines in `runs` redirect or plainly name. */
  filesOfLines(effects: DeclaredEffects, cwd: string): Promise<Pick<Effects, "reads" | "writes">>;
  addReadablePath(absolutePath: string): Disposer;
  getReadPermission(absolutePath: string, cwd: string): ReadPermission;
  getGuardedFiles(cwd: string, signal: AbortSignal): Promise<GuardedFiles>;
}

/**
 * Everything that the extension API needs from a host. Three members are required, and each of the others is a
 * capability. Where one is missing, a question gets a neutral answer and an action throws with the code `unsupported`.
 */
export interface HarnessBridge {
  readonly sessionId: string;
  readonly cwd: string;
  /** Shows a line to the user. Secrets are already removed. */
  notify(notice: Notice): void;

  readonly environment?: EnvironmentBridge;
  readonly conversation?: ConversationBridge;
  readonly permissions?: PermissionBridge;
  readonly models?: ModelBridge;
  readonly dialogs?: Dialogs;
  readonly toolCalls?: ToolCallSteps;

  readonly readFile?: (absolutePath: string) => Promise<string>;
  readonly writeFile?: (absolutePath: string, text: string) => Promise<void>;
  /** Defaults to the global `fetch`. */
  readonly fetch?: (url: string | URL, init: RequestInit) => Promise<Response>;
  readonly exec?: (
    command: string,
    args: readonly string[],
    options: ExecOptions & { cwd: string },
  ) => Promise<ExecResult>;
}
