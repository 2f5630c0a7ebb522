import { resolve } from "node:path";
import * as z from "zod";
import type { AgentResult } from "../api/models.ts";
import type { Content } from "../data/messages.ts";
import { toolMatcher } from "../data/tool-selector.ts";
import type { Invocation } from "../host/invocation.ts";
import { offering } from "../host/offering.ts";
import { Child } from "../host/origin.ts";
import { check } from "../support/schema.ts";
import { anySignal } from "../support/signals.ts";
import { oneLine } from "../support/text.ts";
import { checkedValue, schemaInstruction } from "./answer-schema.ts";
import { askFields, promptSchema } from "./options.ts";

const MAX_LABEL_LENGTH = 120;

const selector = z.union([z.string(), z.array(z.string())]).optional();
const optionsSchema = z.strictObject({
  ...askFields,
  prompt: promptSchema,
  label: z.string().optional(),
  tools: selector,
  excludeTools: selector,
  context: z.enum(["fresh", "inherit"]).default("fresh"),
  cwd: z.string().min(1).optional(),
  maxTurns: z.int().positive().optional(),
  maxCost: z.number().nonnegative().optional(),
});

type Options = z.output<typeof optionsSchema>;

const toContent = (text: string): Content[] => [{ type: "text", text }];

function describeChild(call: Invocation, { label = "", tools = "*", excludeTools = [], cwd }: Options): Child {
  const { session, name } = call.author;
  const parent = call.origin.child;
  const isWanted = toolMatcher(tools, "The option tools");
  const isExcluded = toolMatcher(excludeTools, "The option excludeTools");
  const mayAct = !call.origin.isDeciding;
  const identity = {
    id: crypto.randomUUID(),
    ...(parent && { parentId: parent.agent.id }),
    ...(call.toolCallId !== undefined && { toolCallId: call.toolCallId }),
    label: oneLine(session.forUser(label), MAX_LABEL_LENGTH) || name,
    depth: (parent?.agent.depth ?? 0) + 1,
  };
  const folder = cwd === undefined ? parent?.cwd : resolve(parent?.cwd ?? session.bridge.cwd, cwd);
  return new Child(
    identity,
    (tool) => mayAct && isWanted(tool) && !isExcluded(tool) && (parent?.mayUse(tool) ?? true),
    folder,
  );
}

/** `ctx.runAgent`. */
export async function runAgent(call: Invocation, given: unknown): Promise<AgentResult<unknown>> {
  const options = check(optionsSchema, given, "invalid_argument", "runAgent");
  const { prompt, schema, model, system, context, maxTurns, maxCost } = options;
  const { session, lifetime, identity } = call.author;
  const models = offering(session.bridge, "models");
  const signal = anySignal(call.signal, lifetime.signal, options.signal);
  signal.throwIfAborted();
  const opening = schema ? [...prompt, ...toContent(schemaInstruction(schema))] : prompt;
  const child = describeChild(call, options);
  const isNarrowed = Boolean((options.tools ?? "*") !== "*" || options.excludeTools || call.origin.isDeciding);
  const host = session.hostFor({ ...call.originOfWork(), child });
  const request = { extension: identity.name, agent: child.identity, cwd: child.cwd, host, signal, isNarrowed };
  const conversation = await models.openChild({ ...request, model, system, context, maxTurns, maxCost });
  child.conversation = conversation;

  let last: Awaited<ReturnType<typeof conversation.run>>;
  let value: unknown;
  try {
    last = await conversation.run(opening);
    const askAgain = async (complaint: string): Promise<string | undefined> => {
      last = await conversation.run(toContent(complaint));
      return last.stopReason === "end_turn" ? last.text : undefined;
    };
    if (schema && last.stopReason === "end_turn") value = await checkedValue(schema, last.text, askAgain);
  } catch (error) {
    await conversation.end(error);
    throw error;
  }
  await conversation.end();
  return { ...last, value, usage: conversation.usage } as AgentResult<unknown>;
}
