import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { acceptableArguments, parseArguments } from "../arguments/parameters.ts";
import type { ToolRefusal } from "../bridge/agent-host.ts";
import type { PreparedToolCall, TriedCall } from "../bridge/harness-bridge.ts";
import { type DeclaredEffects, declaredEffectsSchema, type Effects, NO_EFFECTS } from "../data/effects.ts";
import { plannedCardSchema } from "../data/schemas.ts";
import type { PlannedCard, ToolCard } from "../data/tool.ts";
import { CallContext } from "../dispatch/context.ts";
import { WRONG_SHAPE } from "../dispatch/dispatch.ts";
import { errorMessage } from "../errors.ts";
import type { ToolCallEvent } from "../hooks/events.ts";
import type { Invocation } from "../host/invocation.ts";
import { invoke } from "../host/invoke.ts";
import type { Origin } from "../host/origin.ts";
import type { SessionScope } from "../host/session-scope.ts";
import { copyData, deepFreeze } from "../support/plain-data.ts";
import { check, expectArgument } from "../support/schema.ts";
import { authorize } from "./authorization.ts";
import type { RegisteredTool } from "./registered-tool.ts";
import { type Admitted, eventOf, type Refused, type ToolPathParts, type ToolRequest } from "./tool-request.ts";

type Arguments = Record<string, unknown>;

/** A tool, and on whose behalf its code runs before `execute`. */
interface Preparation {
  readonly tool: RegisteredTool;
  readonly signal: AbortSignal;
  readonly origin?: Origin;
  readonly callerId?: string;
}

/** A call's arguments, and what follows from them. */
interface Reading extends Pick<PreparedToolCall, "cwd" | "declaredEffects" | "effects"> {
  /** As JSON. */
  readonly input: Arguments;
  /** As `execute` gets them. */
  readonly params: Arguments;
}

/** What admission needs of a tool, whether an extension registered it or another agent has it. */
export interface Subject {
  readonly facts: ToolFacts;
  /** Makes arguments of what the caller sent. */
  accept(given: unknown): Promise<Arguments>;
  read(input: Arguments): Promise<Reading>;
  describe(params: Arguments): Promise<PlannedCard>;
}

/** Everything before a tool runs: its arguments, the gates and the host's permission. It rejects on cancel. */
export async function admit(parts: ToolPathParts, request: ToolRequest): Promise<Admitted | Refused> {
  const tool = missingRequired(parts) ?? findTool(parts, request);
  if ("outcome" in tool) return tool;
  const { signal, callers, callerId } = request;
  const preparation = { tool, signal, callerId, origin: { ...parts.origin, callers } };
  const passed = await admitSubject(parts, request, {
    facts: factsOf(tool),
    async accept(given) {
      const repaired = await repair(preparation, given);
      return runOwnCode(preparation, () => acceptable(tool, repaired));
    },
    read: (input) => read(preparation, input),
    describe: (params) => describe(preparation, params),
  });
  return "outcome" in passed ? passed : { ...passed, tool };
}

export async function admitSubject(
  parts: ToolPathParts,
  request: ToolRequest,
  subject: Subject,
): Promise<Omit<Admitted, "tool"> | Refused> {
  const { call, signal, callers } = request;
  const gated = await passGates(parts, subject, request).catch((error: unknown): Refused => {
    signal.throwIfAborted();
    return { outcome: "invalid", reason: errorMessage(error) };
  });
  if ("outcome" in gated) return gated;

  const { params, ...reading } = gated;
  const { failure, ...card } = await subject.describe(params);
  const prepared: PreparedToolCall = Object.freeze({
    ...call,
    ...subject.facts,
    ...reading,
    card,
    ...(failure && { failure }),
    callers,
  });
  const verdict = await authorize(parts, prepared, signal);
  if (verdict?.outcome === "allowed") return { prepared, params };
  expectArgument(typeof verdict?.reason === "string", "The host's authorize must give { outcome, reason }");
  return { ...verdict, effects: prepared.effects };
}

/** A call that is only tried, read as one that is made. Its arguments need only be enough to tell its effects. */
export async function tryCall(tool: RegisteredTool, given: Arguments, signal: AbortSignal): Promise<TriedCall> {
  const preparation = { tool, signal };
  const repaired = await repair(preparation, given);
  const input = await runOwnCode(preparation, () => acceptable(tool, repaired)).catch(() => repaired as Arguments);
  const params = await parse(preparation, input).catch(() => input);
  return { ...factsOf(tool), ...(await declare(preparation, params)), input, callers: [] };
}

export function missingRequired({ session }: ToolPathParts): ToolRefusal | undefined {
  const missing = session.extensions.find(({ identity, state }) => identity.required && state !== "running");
  if (!missing) return undefined;
  const reason = `Tool calls are blocked, because the required extension ${missing.name} is not running.`;
  return { outcome: "blocked", reason };
}

function findTool({ session: { limits }, tools }: ToolPathParts, request: ToolRequest): RegisteredTool | ToolRefusal {
  const { call, callers, callerId = call.parentToolCallId } = request;
  const tool = tools.findActive(call.toolName);
  if (!tool || (callerId !== undefined && tool.facts.exposure === "model-only")) {
    return { outcome: "invalid", reason: `There is no tool named ${call.toolName}.` };
  }
  if (callers.length > limits.toolCallDepth) {
    return { outcome: "invalid", reason: `Tools may call tools only ${limits.toolCallDepth} deep.` };
  }
  return tool;
}

type ToolFacts = Omit<TriedCall, "input" | "callers" | "cwd" | "declaredEffects">;

function factsOf({ facts, believed, extension }: RegisteredTool): ToolFacts {
  const { name, annotations, namespace, actsOnlyThroughTools = false } = facts;
  return { toolName: name, annotations, namespace, believed, actsOnlyThroughTools, owner: extension.identity };
}

/** Gives the final arguments. Rejects when they do not fit. */
async function passGates(
  { hooks }: ToolPathParts,
  subject: Subject,
  { call, signal }: ToolRequest,
): Promise<Reading | Refused> {
  let reading = await subject.read(await subject.accept(call.input));
  if (!hooks.has("tool_call")) return reading;

  const revise = async (event: object): Promise<object> => {
    const { input } = event as ToolCallEvent;
    if (!isDeepStrictEqual(input, reading.input)) reading = await subject.read(copyData(input));
    return { ...event, effects: reading.effects };
  };
  const { annotations, owner } = subject.facts;
  const event = { ...eventOf(call, reading.effects), annotations, owner: owner.name, input: reading.input };
  const verdict = await hooks.fire("tool_call", event, { signal, revise });
  if (!verdict.blocked) return { ...reading, input: verdict.event.input };
  return { outcome: "blocked", reason: verdict.reason, terminate: verdict.terminate, effects: reading.effects };
}

async function repair(preparation: Preparation, input: unknown): Promise<unknown> {
  const { definition } = preparation.tool;
  if (!definition.prepareArguments) return input;
  return runOwnCode(preparation, () => definition.prepareArguments?.(copyData(input)));
}

function acceptable({ schema }: RegisteredTool, input: unknown): Promise<Arguments> {
  return acceptableArguments(schema, input) as Promise<Arguments>;
}

function parse(preparation: Preparation, input: Arguments): Promise<Arguments> {
  return runOwnCode(preparation, () => parseArguments(preparation.tool.schema, input) as Promise<Arguments>);
}

async function read(preparation: Preparation, input: Arguments): Promise<Reading> {
  const { session } = preparation.tool.extension;
  const params = await parse(preparation, input);
  const { cwd, declaredEffects } = await declare(preparation, params);
  const effects = declaredEffects ? await completeEffects(session, declaredEffects, cwd) : NO_EFFECTS;
  return { input, params, cwd, declaredEffects, effects };
}

/** What the tool says that it will do. Unlike a card, this is no courtesy: when it fails, so does the call. */
function declare(preparation: Preparation, params: Arguments): Promise<Pick<Reading, "cwd" | "declaredEffects">> {
  const { definition, facts } = preparation.tool;
  return runOwnCode(preparation, async (call) => {
    const ctx = contextFor(preparation, call);
    if (!definition.effects) return { cwd: ctx.cwd };
    const stated = await definition.effects(copyData(params), ctx);
    const subject = `The effects of ${facts.name}`;
    return { cwd: ctx.cwd, declaredEffects: check(declaredEffectsSchema, stated, "invalid_result", subject) };
  });
}

/** Effects as hooks see them: every list, absolute paths, and the files that the lines name. */
export async function completeEffects(
  { bridge }: SessionScope,
  declared: DeclaredEffects,
  cwd: string,
): Promise<Effects> {
  const { reads = [], writes = [], runs = [], fetches = [] } = declared;
  const named = runs.length > 0 ? await bridge.permissions?.filesOfLines(declared, cwd) : undefined;
  const absolute = (paths: readonly string[]): string[] => [...new Set(paths.map((path) => resolve(cwd, path)))];
  return deepFreeze({
    reads: absolute([...reads, ...(named?.reads ?? [])]),
    writes: absolute([...writes, ...(named?.writes ?? [])]),
    runs,
    fetches,
  });
}

/** A card is only a courtesy: when it fails, the call goes on, and its `execute` can explain. */
async function describe(preparation: Preparation, params: Arguments): Promise<PlannedCard> {
  const { definition, extension, facts } = preparation.tool;
  const plain: ToolCard = { kind: "other", title: facts.label ?? facts.name };
  if (!definition.card) return plain;
  try {
    const makeCard = (call: Invocation) => definition.card?.(copyData(params), contextFor(preparation, call));
    const made = await runOwnCode(preparation, makeCard);
    const card = check(plannedCardSchema, made, "invalid_result", WRONG_SHAPE);
    return { ...card, kind: card.kind ?? plain.kind, title: card.title ?? plain.title };
  } catch (error) {
    preparation.signal.throwIfAborted();
    extension.record(`could not describe a call of ${facts.name}`, error);
    return plain;
  }
}

function contextFor({ tool, callerId }: Preparation, call: Invocation): CallContext {
  return Object.assign(new CallContext(tool.extension, call), { callerId });
}

/** Runs a tool's code other than `execute`, which unlike that has a deadline. */
async function runOwnCode<Value>(
  { tool: { extension }, signal, origin }: Preparation,
  work: (call: Invocation) => Value | PromiseLike<Value>,
): Promise<Value> {
  const outcome = await invoke(extension, { signal, origin, timeoutMs: extension.session.limits.handlerMs }, work);
  if (outcome.status === "done") return outcome.value;
  throw outcome.status === "failed" ? outcome.error : new Error(`Extension ${extension.name} ended during the call.`);
}
