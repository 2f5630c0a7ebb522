import * as z from "zod";
import type { Completion } from "../api/models.ts";
import { type AssistantMessage, type Message, textOf } from "../data/messages.ts";
import { messageSchema } from "../data/schemas.ts";
import { sumUsage } from "../data/usage.ts";
import type { Invocation } from "../host/invocation.ts";
import { offering } from "../host/offering.ts";
import { check } from "../support/schema.ts";
import { anySignal, untilAborted } from "../support/signals.ts";
import { checkedValue, schemaInstruction } from "./answer-schema.ts";
import { askFields, promptSchema } from "./options.ts";

const fromUser = (content: z.input<typeof promptSchema>): Message => ({ role: "user", content, timestamp: Date.now() });

const optionsSchema = z.strictObject({
  ...askFields,
  prompt: z.union(
    [promptSchema.transform((content) => [fromUser(content)]), z.array(messageSchema).min(1)],
    "expected text, content or messages, and not nothing",
  ),
  maxTokens: z.int().positive().optional(),
});

/** `ctx.complete`. */
export async function complete(call: Invocation, options: unknown): Promise<Completion<unknown>> {
  const { prompt, schema, model, maxTokens, ...given } = check(optionsSchema, options, "invalid_argument", "complete");
  const { session, lifetime, name: extension } = call.author;
  const models = offering(session.bridge, "models");
  const signal = anySignal(call.signal, lifetime.signal, given.signal);
  const origin = call.originOfWork();
  const system = [given.system, schema && schemaInstruction(schema)].filter(Boolean).join("\n\n") || undefined;
  const request = { extension, model, system, maxTokens, signal, agentId: origin.child?.agent.id };
  const host = session.hostFor(origin);

  const answers: AssistantMessage[] = [];
  async function ask(...more: Message[]): Promise<string> {
    signal.throwIfAborted();
    const answer = await untilAborted(models.complete({ ...request, host, messages: [...prompt, ...more] }), signal);
    answers.push(answer);
    return textOf(answer.content);
  }

  let text = await ask();
  const askAgain = async (complaint: string): Promise<string> => {
    text = await ask(...answers, fromUser(complaint));
    return text;
  };
  const value = schema && (await checkedValue(schema, text, askAgain));
  return { text, value, usage: sumUsage(...answers.map(({ usage }) => usage)) };
}
