// `pi-host ext init` ships the declarations of this file and of those that it imports, so they import only core.
import type { Activate, Content, Effects, HookPayload, Notice, PlanItem } from "@pi-host/core";
import type { ModelQuestion, ModelReply } from "@pi-host/core/testing";
import type { PromptResult } from "../contract.ts";
import type { RecordedCall, RecordedChild, RecordedConversation } from "./recording.ts";
import type { Responder, TestQuestion } from "./user.ts";

export interface TestAgentOptions {
  /** The `activate` functions under test, by name. */
  readonly extensions?: Readonly<Record<string, Activate>>;
  /** Extension files or packages, loaded as the command would: a sandboxed one runs in the sandbox. */
  readonly extensionPaths?: readonly string[];
  /** The project's files, by relative path. The project is trusted. */
  readonly files?: Readonly<Record<string, string>>;
  /** The content of `settings.json`, such as `{ permissions: { deny: ["Bash(rm *)"] } }`. */
  readonly settings?: object;
  /** The mode at the start: a standard one or an extension's. The default is `ask`. */
  readonly mode?: string;
  /** Added to the environment, which otherwise has only `PATH` and a temporary home. */
  readonly env?: Readonly<Record<string, string>>;
  /** The scripted models, as `provider/id`. The first is the session's. Defaults to `test/model`. */
  readonly models?: readonly string[];
  /** Answers when nothing is queued. Children that run side by side ask in no fixed order, so script them here. */
  readonly model?: ModelReply;
}

/** How a prompt ended, and what it showed. */
export interface TestPromptResult extends PromptResult, RecordedConversation {
  readonly children: readonly RecordedChild[];
}

/** What became of one call. `text` is what the model is told. */
export interface TestCallResult extends RecordedCall {
  readonly outcome: HookPayload<"tool_settled">["outcome"];
  /** As hooks and rules saw them, with absolute paths. */
  readonly effects: Effects;
}

/** The whole agent in a temporary folder, with a scripted model and a scripted user. */
export interface TestSession extends AsyncDisposable {
  /** The project's folder. Tools really run there. */
  readonly cwd: string;
  readonly notices: readonly Notice[];
  readonly questions: readonly TestQuestion[];
  readonly modelQuestions: readonly ModelQuestion[];
  readonly plan: readonly PlanItem[];
  /** Queues the model's answers, one for each request. */
  reply(...replies: ModelReply[]): void;
  /** Queues the user's answers. A question without one is answered no. */
  answer(...answers: Responder[]): void;
  /** Answers a message or a slash command. */
  prompt(input: string | Content[]): Promise<TestPromptResult>;
  /** Has the model make one call, to any tool. It meets the gates, the rules, the mode and the user. */
  callTool(name: string, input?: Record<string, unknown>): Promise<TestCallResult>;
  /** Switches the mode, as the user does. */
  setMode(mode: string): Promise<void>;
  /** Ends the session and removes its folder. */
  close(): Promise<void>;
}
