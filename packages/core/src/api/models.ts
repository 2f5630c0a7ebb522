import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { Disposer } from "../data/extension.ts";
import type { Content, Message, ModelInfo, ThinkingLevel, Usage } from "../data/messages.ts";
import type { ToolParameters } from "../data/tool.ts";
import type { ToolSelector } from "../data/tool-inputs.ts";

/** A model: `"provider/id"`, or a `ModelInfo`. */
export type ModelName = string | Pick<ModelInfo, "provider" | "id">;

/** The `value` of an answer that was asked for with this `schema`. */
export type ValueOf<Schema> = Schema extends StandardSchemaV1
  ? StandardSchemaV1.InferOutput<Schema>
  : Schema extends undefined
    ? undefined
    : unknown;

/** What `ctx.complete` and `ctx.runAgent` both take. */
export interface AskOptions<Schema> {
  /** The instructions that come before the prompt. */
  system?: string;
  /** Defaults to `ctx.model`. */
  model?: ModelName;
  /** A zod schema or JSON Schema. The model is asked for JSON that fits, and once more if it does not. */
  schema?: Schema;
  /** Ends the work, as a cancel does. */
  signal?: AbortSignal;
}

export interface CompleteOptions<Schema = undefined> extends AskOptions<Schema> {
  prompt: string | readonly Content[] | readonly Message[];
  /** The longest answer. */
  maxTokens?: number;
}

/** The answer to `ctx.complete`. */
export interface Completion<Value = undefined> {
  readonly text: string;
  /** The text as checked by `schema`. */
  readonly value: Value;
  readonly usage: Usage;
}

export interface RunAgentOptions<Schema = undefined> extends AskOptions<Schema> {
  prompt: string | readonly Content[];
  /** What the user sees. Defaults to the extension's name. */
  label?: string;
  /** Leaves the child only these of the caller's tools. It never has those with `mainOnly`. */
  tools?: ToolSelector;
  /** Takes these tools from the child. */
  excludeTools?: ToolSelector;
  /** `inherit` starts it with the caller's conversation so far. The default is `fresh`. */
  context?: "fresh" | "inherit";
  /** The folder at which its tools, its prompt and the rules start, from the caller's. It counts as one of the session's folders. */
  cwd?: string;
  maxTurns?: number;
  /** In US dollars, with all that it starts. It takes no further turn once this is spent. */
  maxCost?: number;
}

/** Why a child stopped. `max_turn_requests` is for `maxTurns`. */
export type AgentStopReason = "end_turn" | "max_tokens" | "max_turn_requests" | "max_cost" | "refusal";

/** The end of `ctx.runAgent`: the child's last answer, and what it and all that it started have used. */
export type AgentResult<Value = undefined> = { readonly text: string; readonly usage: Usage } & (
  | { readonly stopReason: "end_turn"; readonly value: Value }
  | { readonly stopReason: Exclude<AgentStopReason, "end_turn">; readonly value: undefined }
);

/** Who a child is. */
export interface AgentIdentity {
  readonly id: string;
  /** The child that started it. Absent when the main conversation did. */
  readonly parentId?: string;
  /** The call that started it. Absent when a handler or a command did. */
  readonly toolCallId?: string;
  readonly label: string;
  /** 1 for a child of the main conversation. */
  readonly depth: number;
}

/** A running child. */
export interface ChildAgent extends AgentIdentity {
  /** Gives it a further message before its next turn. Sent from `agent_end`, it makes the child go on. */
  send(text: string): void;
}

/** Tokens, and their cost in US dollars. */
export interface SessionUsage extends Readonly<Omit<Usage, "cost">> {
  readonly cost: number;
}

/** A provider, as in `models.json`. */
export interface ProviderConfig {
  readonly [field: string]: unknown;
  /** The wire format, such as `openai-completions` or `anthropic-messages`. */
  readonly api?: string;
  readonly baseUrl?: string;
  /** The key, `$VARIABLE` or `!command`. */
  readonly apiKey?: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly models?: readonly { readonly id: string; readonly [field: string]: unknown }[];
}

/** The members of every `ctx` that put a model to work. The caller's deadline stands still meanwhile. */
export interface ModelContext {
  /**
   * Asks a model one question, with no tools. It rejects on cancel, and when the provider fails.
   * @keywords LLM, completion, inference, classify, judge, summarise, small, cheap, structured, JSON
   * @tasks ask a model a question; have another model judge or classify something; get structured output from a model
   * @example
   * pi.registerCommand("rate", {
   *   async handler(args, ctx) {
   *     const schema = z.object({ stars: z.int().min(1).max(5) });
   *     const { value } = await ctx.complete({ prompt: `Rate this function name: ${args}`, schema });
   *     ctx.reply("★".repeat(value.stars));
   *   },
   * });
   */
  complete<Schema extends ToolParameters | undefined = undefined>(
    options: CompleteOptions<Schema>,
  ): Promise<Completion<ValueOf<Schema>>>;

  /**
   * Runs a child: an agent with a conversation of its own, under the session's gates, rules and mode. A limit resolves
   * with its `stopReason`, and a cancel rejects. A child ends with the prompt at the latest, and one that a gate or a
   * vote starts has no tools.
   * @keywords subagent, spawn, delegate, fork, parallel, worker
   * @tasks start a subagent; delegate work to another agent; run several agents side by side
   * @example
   * pi.registerCommand("callers", {
   *   async handler(name, ctx) {
   *     const prompt = `List the callers of ${name}.`;
   *     const { text } = await ctx.runAgent({ label: "Find the callers", prompt, tools: ["read", "grep"] });
   *     ctx.reply(text);
   *   },
   * });
   */
  runAgent<Schema extends ToolParameters | undefined = undefined>(
    options: RunAgentOptions<Schema>,
  ): Promise<AgentResult<ValueOf<Schema>>>;

  /**
   * The child that this call is for, and nothing in the main conversation. In a child, `ctx.cwd`, `ctx.model`, `ctx.abort` and
   * `ctx.getContextUsage` mean the child; `pi` and `ctx.sessionManager` still mean the session.
   * @keywords subagent, nested, depth, parent
   * @tasks tell whether a call comes from a subagent
   * @example
   * pi.on("tool_call", (_event, ctx) => ({ block: ctx.agent !== undefined }), { tool: ["write", "edit"] });
   */
  readonly agent: ChildAgent | undefined;

  /**
   * What the session has used so far, with every completion, child and summary.
   * @keywords cost, spent, budget, dollars, money, bill, price
   * @tasks find out what the session has cost; stop at a budget
   * @example
   * pi.on("turn_start", (_event, ctx) => void (ctx.getUsage().cost > 5 && ctx.abort()), { children: true });
   */
  getUsage(): SessionUsage;
}

/** Choosing and adding models, asking one a question, and running subagents. */
export interface ModelsAPI {
  /**
   * Lists the models that have credentials.
   * @keywords available, catalogue, providers
   * @tasks list the models
   * @example
   * const canSee = (await pi.getModels()).filter((model) => model.input.includes("image"));
   */
  getModels(): Promise<ModelInfo[]>;

  /**
   * Switches the session's model from the next turn on. Resolves to false for one that is unknown or has no key.
   * @keywords router, route, select, change, choose
   * @tasks switch to another model; pick a model for each prompt
   * @example
   * pi.on("input", async ({ text }) => void (text.length < 80 && (await pi.setModel("local/small"))));
   */
  setModel(model: ModelName): Promise<boolean>;

  /**
   * How much the session's model reasons.
   * @keywords effort, reasoning
   */
  getThinkingLevel(): ThinkingLevel;

  /**
   * Sets how much the model reasons. A model that lacks the level uses its nearest.
   * @keywords effort, reasoning, harder
   * @tasks make the model think more or less
   * @example
   * pi.registerCommand("ponder", { handler: () => pi.setThinkingLevel("high") });
   */
  setThinkingLevel(level: ThinkingLevel): void;

  /**
   * Adds a provider, or changes one, for as long as the extension runs.
   * @keywords endpoint, gateway, local, Ollama, baseUrl
   * @tasks add a model provider; use a local or company model
   * @example
   * pi.registerProvider("local", {
   *   api: "openai-completions",
   *   baseUrl: "http://localhost:11434/v1",
   *   models: [{ id: "small" }],
   * });
   */
  registerProvider(name: string, config: ProviderConfig): Disposer;
}
