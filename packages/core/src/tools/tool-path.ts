import type { AdmittedCall, ForeignTool, ToolRefusal } from "../bridge/agent-host.ts";
import type { PreparedToolCall } from "../bridge/harness-bridge.ts";
import { NO_EFFECTS } from "../data/effects.ts";
import type { ToolOutcome, ToolResult } from "../data/tool.ts";
import { errorMessage } from "../errors.ts";
import { copyData } from "../support/plain-data.ts";
import { expectArgument } from "../support/schema.ts";
import { untilAborted } from "../support/signals.ts";
import { admit } from "./admission.ts";
import { execute } from "./execution.ts";
import { admitForeign } from "./foreign-tools.ts";
import {
  type Admitted,
  eventOf,
  failure,
  type Refused,
  stepsOf,
  type ToolPathParts,
  type ToolRequest,
} from "./tool-request.ts";

const CANCELLED: ToolRefusal = { outcome: "cancelled", reason: "Cancelled before it ran." };

/**
 * The one path of every tool call: check the arguments, pass the gates, get the host's permission, run, and pass
 * `tool_result`. The host bounds and stores what comes out.
 */
export class ToolPath {
  readonly #parts: ToolPathParts;

  constructor(parts: ToolPathParts) {
    this.#parts = parts;
  }

  /** Never rejects: whatever goes wrong is a result that the model can read. With `refusal`, nothing is checked or run. */
  async run(request: ToolRequest, refusal?: ToolRefusal): Promise<ToolOutcome> {
    const admitted = await this.#admit(request, () => refusal ?? admit(this.#parts, request));
    if ("outcome" in admitted) return this.#refuse(request, admitted);
    return this.#runAdmitted(request, admitted.prepared, () => this.#execute(request, admitted));
  }

  /** The same path, with a halt before the tool runs. It never rejects. */
  async begin(request: ToolRequest, foreign?: ForeignTool): Promise<AdmittedCall | ToolOutcome> {
    const parts = this.#parts;
    const admitted = await this.#admit<Admitted | Pick<Admitted, "prepared">>(request, () =>
      foreign ? admitForeign(parts, request, foreign) : admit(parts, request),
    );
    if ("outcome" in admitted) return this.#refuse(request, admitted);
    const { prepared } = admitted;
    let ending: Promise<ToolOutcome> | undefined;
    return {
      prepared,
      run: (runForeign) => {
        ending ??= this.#runAdmitted(request, prepared, async () => {
          if ("tool" in admitted) return this.#execute(request, admitted);
          expectArgument(runForeign !== undefined, "A foreign tool's call needs the function that runs it");
          const result = await untilAborted(runForeign(), request.signal);
          return copyData(result, (text) => parts.session.process.redactKeys(text));
        });
        return ending;
      },
      refuse: (refusal) => {
        ending ??= this.#refuse(request, { ...refusal, effects: prepared.effects });
        return ending;
      },
    };
  }

  async #admit<Passed>(
    request: ToolRequest,
    decide: () => Refused | Promise<Passed | Refused>,
  ): Promise<Passed | Refused> {
    try {
      stepsOf(this.#parts)?.requested?.(request.call);
      return await decide();
    } catch (error) {
      return request.signal.aborted ? CANCELLED : { outcome: "denied", reason: errorMessage(error) };
    }
  }

  #execute(request: ToolRequest, admitted: Admitted): Promise<ToolResult> {
    return execute(this.#parts, admitted, request, (nested) => this.runNested(nested));
  }

  async #refuse({ call, signal }: ToolRequest, refusal: Refused): Promise<ToolOutcome> {
    const { outcome, terminate, effects = NO_EFFECTS } = refusal;
    const { hooks, session } = this.#parts;
    const reason = session.process.redact(refusal.reason);
    await hooks.fire("tool_settled", { ...eventOf(call, effects), outcome, reason }, { signal });
    const refused = outcome === "blocked" || outcome === "denied";
    return {
      result: { ...failure(reason), ...(terminate && { terminate }) },
      isError: true,
      ...(refused && { refused }),
    };
  }

  async #runAdmitted(
    request: ToolRequest,
    prepared: PreparedToolCall,
    runTool: () => Promise<ToolResult>,
  ): Promise<ToolOutcome> {
    const { hooks, session } = this.#parts;
    const { call, signal } = request;
    const about = eventOf(call, prepared.effects);
    let started = false;
    let cancelled = false;
    let result: ToolResult;
    try {
      await hooks.fire("tool_execution_start", { ...about, args: prepared.input }, { signal });
      signal.throwIfAborted();
      const redacts = hooks.hasRedactor("tool_result", about) || hooks.hasRedactor("message_end");
      if (redacts) session.callsToRedact.add(call.toolCallId);
      // A diff quotes a file, so under a redactor it is shown with the result and not before.
      const { diffs, ...heading } = prepared.card;
      stepsOf(this.#parts)?.started?.(redacts ? { ...prepared, card: heading } : prepared);
      started = true;
      const raw = await runTool();
      const whole = redacts && diffs ? { ...raw, card: { diffs, ...raw.card } } : raw;
      result = await this.#transform(prepared, whole, signal);
    } catch (error) {
      cancelled = signal.aborted;
      const whenCancelled = started ? "Cancelled while running; it may have had some effect." : CANCELLED.reason;
      result = failure(cancelled ? whenCancelled : errorMessage(error));
    }
    session.callsToRedact.delete(call.toolCallId);

    const isError = result.isError === true;
    const ended = { result: isError ? this.#withoutSecrets(result) : result, isError };
    await hooks.fire("tool_execution_end", { ...about, ...ended }, { signal });
    const outcome = cancelled ? "cancelled" : isError ? "failed" : "done";
    await hooks.fire("tool_settled", { ...about, outcome }, { signal });
    return ended;
  }

  /** Runs a call that a tool or a command made, and no model. */
  async runNested(request: ToolRequest): Promise<ToolOutcome> {
    // Its parent's card may be closed already, so the host is not told.
    if (request.signal.aborted) return this.#refuse(request, CANCELLED);
    const outcome = await this.run(request);
    const { hooks } = this.#parts;
    // A nested result never becomes a message, so a redactor of messages would not see it.
    const shown = hooks.hasRedactor("message_end") ? { ...outcome, result: { content: [] } } : outcome;
    stepsOf(this.#parts)?.nestedEnded?.(request.call, shown);
    return outcome;
  }

  async #transform(call: PreparedToolCall, result: ToolResult, signal: AbortSignal): Promise<ToolResult> {
    const { hooks } = this.#parts;
    if (!hooks.has("tool_result")) return result;
    const { terminate, ...rest } = result;
    const event = { ...eventOf(call, call.effects), ...rest, input: call.input, isError: result.isError === true };
    try {
      const { content, details, structuredContent, isError, card } = await hooks.fire("tool_result", event, { signal });
      return { content, details, structuredContent, isError, card, terminate };
    } catch (error) {
      signal.throwIfAborted();
      return { ...failure(`The call did run, but its result is withheld. ${errorMessage(error)}`), terminate };
    }
  }

  #withoutSecrets(result: ToolResult): ToolResult {
    const redact = (text: string): string => this.#parts.session.process.redact(text);
    const content = result.content.map((part) => (part.type === "text" ? { ...part, text: redact(part.text) } : part));
    const { details, structuredContent, card } = result;
    return { ...result, ...copyData({ details, structuredContent, card }, redact), content };
  }
}
