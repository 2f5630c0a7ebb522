import { isDeepStrictEqual } from "node:util";
import {
  type Content,
  type ExtensionContext,
  errorMessage,
  type GateResult,
  type HookEvent,
  type HookResult,
  type VoteResult,
} from "@pi-host/core";
import type { Json } from "@pi-host/support/json";
import type { HookEventName } from "../formats/hooks.ts";
import { ourContent, theirError, theirResponse } from "../translate/results.ts";
import type { TheirCall } from "../translate/tools.ts";
import { forModel } from "./delivery.ts";
import { type HookRunner, NO_DEADLINE, nameOf, type Said } from "./runner.ts";

type CallEvent = Pick<HookEvent<"tool_call">, "toolName" | "input">;

/** What the hooks have said about one of the calls that ours stands for. */
interface Round {
  readonly call: TheirCall;
  readonly answers: readonly Said[];
}

/** What is known of a call between its steps. */
interface OpenCall {
  vote?: VoteResult;
  /** The arguments that a vote to allow is for. */
  approved?: Json;
  forModel: string[];
  startedAt?: number;
}

const answersIn = (rounds: readonly Round[]): Said[] => rounds.flatMap(({ answers }) => answers);
const finalInput = ({ call, answers }: Round): Json =>
  answers.findLast(({ updatedInput }) => updatedInput)?.updatedInput ?? call.tool_input;

/** Whether some hook has allowed exactly these arguments. */
function allows({ call, answers }: Round, input: Json): boolean {
  return answers.some(
    ({ permission, updatedInput = call.tool_input }) =>
      permission?.decision === "allow" && isDeepStrictEqual(updatedInput, input),
  );
}

/** Each text once, since a hook runs for every replacement of an edit. */
function textsOf(answers: readonly Said[], pick: (said: Said) => (string | undefined)[]): string[] {
  return [
    ...new Set(answers.flatMap((said) => pick(said).flatMap((text) => (text ? forModel(said.hook.event, text) : [])))),
  ];
}

function voteOf(said: Said, decision: VoteResult["decision"]): VoteResult {
  return { decision, reason: said.permission?.reason || `${nameOf(said.hook)} says ${decision}` };
}

/** PreToolUse, PermissionRequest, PostToolUse and PostToolUseFailure. */
export class ToolEvents {
  readonly #runner: HookRunner;
  readonly #open = new Map<string, OpenCall>();

  constructor(runner: HookRunner) {
    this.#runner = runner;
  }

  /** Only the events that have hooks get a handler. */
  register(): void {
    const runner = this.#runner;
    const { pi, delivery } = runner.parts;
    if (runner.has("PermissionRequest")) pi.on("permission_request", (...call) => this.#request(...call), NO_DEADLINE);
    if (!runner.has("PreToolUse", "PostToolUse", "PostToolUseFailure")) return;
    if (runner.has("PreToolUse")) {
      pi.on("tool_call", (...call) => this.#before(...call), NO_DEADLINE);
      pi.on("tool_permission", ({ toolCallId, input }) => {
        const { vote, approved } = this.#open.get(toolCallId) ?? {};
        return vote?.decision !== "allow" || isDeepStrictEqual(approved, input) ? vote : undefined;
      });
    }
    pi.on("tool_execution_start", ({ toolCallId }) => {
      this.#stateOf(toolCallId).startedAt = performance.now();
    });
    pi.on("tool_result", (...call) => this.#after(...call), { ...NO_DEADLINE, onError: "skip" });
    pi.on("tool_settled", ({ toolCallId, outcome }, ctx) => {
      const untold = outcome === "cancelled" ? [] : (this.#open.get(toolCallId)?.forModel ?? []);
      this.#open.delete(toolCallId);
      for (const text of untold) delivery.tell(ctx, text);
    });
  }

  /** Whether a hook's yes means here what it means in Claude Code. */
  #mayAllow(toolName: string): boolean {
    const { countsOnSandbox, tools } = this.#runner.parts;
    return !tools.isLookAlike(toolName) && !(countsOnSandbox && toolName === "bash");
  }

  #stateOf(toolCallId: string): OpenCall {
    const state = this.#open.get(toolCallId) ?? { forModel: [] };
    this.#open.set(toolCallId, state);
    return state;
  }

  /** One round after the other, so that a formatter never runs twice at once on a file. */
  async #rounds(
    name: HookEventName,
    { toolName, input }: CallEvent,
    ctx: ExtensionContext,
    fieldsOf: (call: TheirCall) => Json,
  ): Promise<Round[]> {
    const runner = this.#runner;
    const { tools } = runner.parts;
    const hooks = await runner.select(name, ctx, tools.namesOf(toolName), { toolName, input });
    const rounds: Round[] = [];
    for (const call of hooks.length > 0 ? tools.toTheirs({ toolName, input }, ctx.cwd) : []) {
      const answers = await runner.run(hooks, ctx, { ...call, ...fieldsOf(call) });
      rounds.push({ call, answers });
      const isRefused = name === "PreToolUse" && answers.some(({ objection }) => objection !== undefined);
      if (isRefused || ctx.signal.aborted) break;
    }
    return rounds;
  }

  async #before(event: HookEvent<"tool_call">, ctx: ExtensionContext): Promise<GateResult | undefined> {
    const { tools } = this.#runner.parts;
    const rounds = await this.#rounds("PreToolUse", event, ctx, () => ({ tool_use_id: event.toolCallId }));
    if (rounds.length === 0 || ctx.signal.aborted) return undefined;
    const answers = answersIn(rounds);
    const context = textsOf(answers, (said) => [said.context]);
    const objections = answers.flatMap(({ objection, hook }) =>
      objection === undefined ? [] : objection || `${nameOf(hook)} gave no reason.`,
    );
    if (objections.length > 0) {
      const refusal = forModel("PreToolUse", objections.join("\n"));
      return { block: true, reason: ["A hook blocked this call.", refusal, ...context].join("\n") };
    }

    const changer = answers.find(({ updatedInput }) => updatedInput);
    try {
      if (changer) event.input = tools.toOurs(event.toolName, rounds.map(finalInput));
    } catch (error) {
      return { block: true, reason: `${changer && nameOf(changer.hook)} failed: ${errorMessage(error)}` };
    }
    const state = Object.assign(this.#stateOf(event.toolCallId), { forModel: context, approved: event.input });
    const [asker, allower] = ["ask", "allow"].map((word) => answers.find((said) => said.permission?.decision === word));
    const isAllowed = rounds.every((round) => allows(round, finalInput(round))) && this.#mayAllow(event.toolName);
    state.vote = asker ? voteOf(asker, "ask") : allower && isAllowed ? voteOf(allower, "allow") : undefined;
    return undefined;
  }

  async #request(event: HookEvent<"permission_request">, ctx: ExtensionContext): Promise<VoteResult | undefined> {
    const runner = this.#runner;
    const rounds = await this.#rounds("PermissionRequest", event, ctx, () => ({}));
    const answers = answersIn(rounds);
    const denier = answers.find(({ permission }) => permission?.decision === "deny");
    if (denier) return voteOf(denier, "deny");
    const allower = answers.find(({ permission }) => permission?.decision === "allow");
    if (!allower || !this.#mayAllow(event.toolName)) return undefined;
    if (rounds.every((round) => allows(round, round.call.tool_input))) return voteOf(allower, "allow");
    if (allower.updatedInput)
      runner.complain(allower.hook, "changed a call, which only PreToolUse can do here, so you are asked");
    return undefined;
  }

  async #after(event: HookEvent<"tool_result">, ctx: ExtensionContext): Promise<HookResult<"tool_result"> | undefined> {
    const { toolCallId, parentToolCallId, isError } = event;
    const state = this.#stateOf(toolCallId);
    const duration_ms = Math.round(performance.now() - (state.startedAt ?? performance.now()));
    const rounds = await this.#rounds(isError ? "PostToolUseFailure" : "PostToolUse", event, ctx, (call) => ({
      ...(isError ? { error: theirError(event), is_interrupt: false } : { tool_response: theirResponse(event, call) }),
      tool_use_id: toolCallId,
      duration_ms,
    }));
    const answers = answersIn(rounds);
    state.forModel.push(...textsOf(answers, (said) => [said.objection, said.context]));
    const replacement = answers.findLast(({ updatedOutput }) => updatedOutput !== undefined)?.updatedOutput;

    // A script or a command takes a result as data, so there the hooks' words follow as a message.
    const isModelsCall = parentToolCallId === undefined && (ctx.agent !== undefined || !ctx.isIdle());
    const remarks = isModelsCall ? state.forModel.splice(0).map((text): Content => ({ type: "text", text })) : [];
    if (replacement !== undefined) return { content: [...ourContent(replacement), ...remarks] };
    if (remarks.length === 0) return undefined;
    const { content, structuredContent } = event;
    const own = content.length > 0 ? content : ourContent(structuredContent);
    return { content: [...own, ...remarks], structuredContent };
  }
}
