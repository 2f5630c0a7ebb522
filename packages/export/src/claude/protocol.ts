// What the mod and the extension's process ask of each other.
import type { Json } from "@pi-host/support/json";

/** A call as Claude Code has it. */
export interface TheirCall {
  readonly id: string;
  readonly tool: string;
  readonly input: Json;
  /** The folder that its relative paths start from. */
  readonly cwd?: string;
  /** Set in a subagent. */
  readonly agentId?: string;
  /** The extension's name for the tool, if it is its own. */
  readonly own?: string;
}

/** What Claude Code's hooks on a call resolve to. */
export interface TheirResult {
  readonly deny?: string;
  readonly result?: unknown;
  /** The result as the model reads it. */
  readonly text?: string;
  readonly isError?: boolean;
  readonly content?: readonly Json[];
  readonly context?: readonly string[];
  readonly isEnd?: boolean;
}

/** Claude Code's verdict on a call. The last four say who, beside the mode, wants a question. */
export interface TheirVerdict {
  readonly decision: "allow" | "ask" | "deny";
  readonly reason?: string;
  readonly rule?: string;
  readonly hook?: string;
  readonly setting?: string;
  readonly plugin?: string;
}

export interface Admitted {
  readonly deny?: undefined;
  /** The arguments, if a gate changed them. */
  readonly changed?: Json;
  /** The steps that some handler has a say in, or hears of. The others cost no round trip. */
  readonly wants: { readonly check: boolean; readonly start: boolean; readonly result: boolean };
}

export interface Listing {
  readonly tools: readonly { name: string; description: string; inputSchema: Json; isDeferred: boolean }[];
  readonly commands: readonly { name: string; description: string; argumentHint?: string }[];
}

export interface TheirUsage {
  readonly input_tokens: number;
  readonly output_tokens: number;
  readonly cache_read_input_tokens: number;
  readonly cache_creation_input_tokens: number;
}

/** What the extension's process answers. */
export interface ServerMethods {
  open(session: { id: string; cwd: string; hasUI: boolean; isResumed: boolean }): Promise<Listing>;
  close(params: { reason: string }): Promise<void>;
  prompt(params: { text: string }): Promise<{ drop: string } | { text: string; listing: Listing }>;
  sections(params: { tools: readonly string[] }): Promise<string[]>;
  handlesResults(params: object): boolean;
  command(params: { name: string; args: string }, signal: AbortSignal): Promise<string>;
  turn(params: { phase: "start" | "end"; aborted?: boolean }): Promise<void>;
  childStarted(params: { key: string; agentId: string }): void;
  admit(call: TheirCall, signal: AbortSignal): Promise<Admitted | { deny: string }>;
  check(params: { id: string; verdict: TheirVerdict; unattended: boolean }): Promise<TheirVerdict>;
  /** Resolves to the call's answer if it is refused, or if the tool is the extension's own. */
  start(call: TheirCall, signal: AbortSignal): Promise<TheirResult | undefined>;
  /** Resolves to nothing when the result stays as it is. */
  finish(params: { id: string; result: TheirResult }, signal: AbortSignal): Promise<TheirResult | undefined>;
  refuse(params: { id: string; reason: string; cancelled: boolean }): Promise<void>;
}

/** What the mod answers. */
export interface ModMethods {
  notify(params: { text: string }): void;
  ask(params: { question: string; options?: readonly string[] }): Promise<string>;
  complete(
    params: { model?: string; system?: string; prompt: string; maxTokens?: number },
    signal: AbortSignal,
  ): Promise<{ text: string; usage?: TheirUsage }>;
  runChild(params: {
    key: string;
    prompt: string;
    description: string;
    model?: string;
    cwd?: string;
  }): Promise<{ text: string; usage?: TheirUsage }>;
}
