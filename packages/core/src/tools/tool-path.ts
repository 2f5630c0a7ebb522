import type { ToolContext } from "../api/context.ts";
import type { PreparedToolCall, ToolCall } from "../bridge.ts";
import type { ExtensionIdentity } from "../data/extension.ts";
import { toolCardSchema, toolResultSchema } from "../data/schemas.ts";
import type { ToolCard, ToolOutcome, ToolResult } from "../data/tool.ts";
import { errorMessage } from "../errors.ts";
import type { ToolCallEvent, ToolEvent } from "../hooks/events.ts";
import type { HookRegistry } from "../hooks/registry.ts";
import { CallContext } from "../host/context.ts";
import { type Invocation, invoke } from "../host/invoke.ts";
import type { SessionScope } from "../host/session-scope.ts";
import { copyData, deepFreeze } from "../support/plain-data.ts";
import { check } from "../support/schema.ts";
import { anySignal, untilAborted } from "../support/signals.ts";
import { acceptableArguments, parseArguments } from "./parameters.ts";
import type { RegisteredTool } from "./registered-tool.ts";
import type { ToolRegistry } from "./registry.ts";

/** A call on its way, with what the path needs to know of where it came from. */
interface Request {
  readonly call: ToolCall;
  readonly signal: AbortSignal;
  readonly callers: readonly ExtensionIdentity[];
  readonly onUpdate?: (partial: ToolResult) => void;
}

/** A call that may run. */
interface Admitted {
  readonly tool: RegisteredTool;
  readonly prepared: PreparedToolCall;
  readonly params: Record<string, unknown>;
}

const failure = (text: string): ToolResult => ({ content: [{ type: "text", text }], isError: true });

function eventOf({ toolCallId, toolName, parentToolCallId }: ToolCall): ToolEvent {
  return { toolCallId, toolName, ...(parentToolCallId !== undefined && { parentToolCallId }) };
}

/**
 * The one path of every tool call: check the arguments, pass the gates, get the host's permission, run, and pass
 * `tool_result`. The host bounds and stores what comes out.
 */
export class ToolPath {
  readonly #session: SessionScope;
  readonly #tools: ToolRegistry;
  readonly #hooks: HookRegistry;

  constructor(session: SessionScope, tools: ToolRegistry, hooks: HookRegistry) {
    this.#session = session;
    this.#tools = tools;
    this.#hooks = hooks;
  }

  /** Never rejects: whatever goes wrong is a result that the model can read. */
  async run(request: Request): Promise<ToolOutcome> {
    const { call, signal } = request;
    const steps = this.#session.bridge.toolCalls;
    let started = false;
    let result: ToolResult;
    try {
      steps?.requested?.(call);
      const admitted = await this.#admit(request);
      if ("content" in admitted) {
        result = admitted;
      } else {
        await this.#hooks.fire("tool_execution_start", { ...eventOf(call), args: admitted.prepared.input }, { signal });
        signal.throwIfAborted();
        steps?.started?.(admitted.prepared);
        started = true;
        result = await this.#transform(admitted.prepared, await this.#execute(admitted, request), signal);
      }
    } catch (error) {
      const cancelled = started ? "Cancelled while running; it may have had some effect." : "Cancelled before it ran.";
      result = failure(signal.aborted ? cancelled : errorMessage(error));
    }

    const isError = result.isError === true;
    const outcome = { result: isError ? this.#withoutSecrets(result) : result, isError };
    if (started) await this.#hooks.fire("tool_execution_end", { ...eventOf(call), ...outcome }, { signal });
    return outcome;
  }

  /** Everything before the tool runs. A result in place of an admission is a refusal. */
  async #admit({ call, signal, callers }: Request): Promise<Admitted | ToolResult> {
    const { bridge, clock, extensions, limits } = this.#session;
    const missing = extensions.find(({ identity, state }) => identity.required && state !== "running");
    if (missing)
      return failure(`Tool calls are blocked, because the required extension ${missing.name} is not running.`);
    const tool = this.#tools.findActive(call.toolName);
    if (!tool || (callers.length > 0 && tool.facts.exposure === "model-only")) {
      return failure(`There is no tool named ${call.toolName}.`);
    }
    if (callers.length > limits.toolCallDepth)
      return failure(`Tools may call tools only ${limits.toolCallDepth} deep.`);

    const { definition, extension, facts } = tool;
    const given = await this.#runOwnCode(tool, signal, async () => {
      const repaired = definition.prepareArguments
        ? await definition.prepareArguments(copyData(call.input))
        : call.input;
      return acceptableArguments(definition.parameters, repaired);
    });
    const parse = (input: unknown): Promise<unknown> =>
      this.#runOwnCode(tool, signal, () => parseArguments(definition.parameters, input));
    let params = await parse(given);

    const gated = this.#hooks.has("tool_call");
    const about = { ...eventOf(call), annotations: facts.annotations, owner: facts.owner };
    const seal = async (event: object): Promise<object> => {
      // Only the arguments are taken from the gates, so that one cannot mislead the next about the tool.
      const input = copyData((event as ToolCallEvent).input);
      if (gated) params = await parse(input);
      return deepFreeze({ type: "tool_call", ...about, input });
    };
    const verdict = await this.#hooks.fire(
      "tool_call",
      { ...about, input: given as ToolCallEvent["input"] },
      { signal, seal },
    );
    if (verdict.blocked) return { ...failure(verdict.reason), ...(verdict.terminate && { terminate: true }) };

    const prepared: PreparedToolCall = Object.freeze({
      ...call,
      input: verdict.event.input,
      card: await this.#describe(tool, params, signal),
      annotations: facts.annotations,
      namespace: facts.namespace,
      believed: tool.believed,
      actsOnlyThroughTools: tool.believed && definition.actsOnlyThroughTools === true,
      owner: extension.identity,
      callers,
    });
    const ask = <Answer>(question: () => Promise<Answer>): Promise<Answer> =>
      clock.stoppedDuring(() => untilAborted(question(), signal));
    const refusal = await untilAborted(bridge.toolCalls?.authorize?.(prepared, { signal, ask }), signal);
    return refusal === undefined ? { tool, prepared, params: params as Admitted["params"] } : failure(refusal);
  }

  /** A card is only a courtesy: when it fails, the call goes on, and its `execute` can explain. */
  async #describe(tool: RegisteredTool, params: unknown, signal: AbortSignal): Promise<ToolCard> {
    const { definition, extension, facts } = tool;
    const plain: ToolCard = { kind: "other", title: facts.label ?? facts.name };
    if (!definition.card) return plain;
    try {
      const made = await this.#runOwnCode(tool, signal, (call) =>
        definition.card?.(copyData(params as Admitted["params"]), new CallContext(extension, call)),
      );
      const card = check(toolCardSchema, made, "invalid_result", "it returned the wrong shape");
      return { ...card, kind: card.kind ?? plain.kind, title: card.title ?? plain.title };
    } catch (error) {
      signal.throwIfAborted();
      extension.record(`could not describe a call of ${facts.name}`, error);
      return plain;
    }
  }

  async #execute({ tool, prepared, params }: Admitted, request: Request): Promise<ToolResult> {
    const { definition, extension } = tool;
    // Ends the nested calls and the updates of a tool that has returned.
    const running = new AbortController();
    const onUpdate = (update: ToolResult): void => {
      const partial = toolResultSchema.safeParse(update).data;
      if (!partial || running.signal.aborted || request.signal.aborted) return;
      this.#session.bridge.toolCalls?.progressed?.(prepared, partial);
      void this.#hooks.fire("tool_execution_update", {
        ...eventOf(prepared),
        args: prepared.input,
        partialResult: partial,
      });
      request.onUpdate?.(partial);
    };
    const nested = new Set<Promise<unknown>>();
    const contextFor = (call: Invocation): ToolContext => {
      let count = 0;
      const executeTool: ToolContext["executeTool"] = (toolName, input, options) => {
        const parentToolCallId = prepared.toolCallId;
        const outcome = this.#runNested({
          call: { toolCallId: `${parentToolCallId}/${++count}`, toolName, input, parentToolCallId },
          signal: anySignal(call.signal, running.signal, options?.signal),
          callers: [...request.callers, extension.identity],
          onUpdate: options?.onUpdate,
        });
        nested.add(outcome);
        return outcome.finally(() => nested.delete(outcome));
      };
      return Object.assign(new CallContext(extension, call), { executeTool });
    };

    const outcome = await invoke(extension, { signal: request.signal }, (call) =>
      definition.execute(prepared.toolCallId, params, call.signal, onUpdate, contextFor(call)),
    );
    running.abort();
    await Promise.allSettled(nested);
    request.signal.throwIfAborted();
    if (outcome.status === "cancelled") return failure(`Extension ${extension.name} ended during the call.`);
    if (outcome.status === "failed") return failure(errorMessage(outcome.error));
    try {
      return check(toolResultSchema, outcome.value, "invalid_result", "it returned the wrong shape");
    } catch (error) {
      return failure(extension.report(`failed in its tool ${prepared.toolName}`, error));
    }
  }

  async #runNested(request: Request): Promise<ToolOutcome> {
    if (request.signal.aborted) return { result: failure("Cancelled before it ran."), isError: true };
    const outcome = await this.run(request);
    this.#session.bridge.toolCalls?.nestedEnded?.(request.call, outcome);
    return outcome;
  }

  async #transform(call: PreparedToolCall, result: ToolResult, signal: AbortSignal): Promise<ToolResult> {
    if (!this.#hooks.has("tool_result")) return result;
    const { card, terminate, ...rest } = result;
    const event = { ...eventOf(call), ...rest, input: call.input, isError: result.isError === true };
    const { content, details, structuredContent, isError } = await this.#hooks.fire("tool_result", event, { signal });
    return { content, details, structuredContent, isError, card, terminate };
  }

  /** Runs a tool's code other than `execute`, which unlike that has a deadline. */
  async #runOwnCode<Value>(
    { extension }: RegisteredTool,
    signal: AbortSignal,
    work: (call: Invocation) => Value | PromiseLike<Value>,
  ): Promise<Value> {
    const outcome = await invoke(extension, { signal, timeoutMs: this.#session.limits.handlerMs }, work);
    if (outcome.status === "done") return outcome.value;
    throw outcome.status === "failed" ? outcome.error : new Error(`Extension ${extension.name} ended during the call.`);
  }

  #withoutSecrets(result: ToolResult): ToolResult {
    const redact = (text: string): string => this.#session.process.redact(text);
    const content = result.content.map((part) => (part.type === "text" ? { ...part, text: redact(part.text) } : part));
    const { details, structuredContent, card } = result;
    return { ...result, ...copyData({ details, structuredContent, card }, redact), content };
  }
}
