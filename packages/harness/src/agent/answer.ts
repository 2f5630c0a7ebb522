import { type AssistantMessage, hasErrorCode } from "@pi-host/core";
import { isBrokenOff } from "@pi-host/support/answers";
import { hasImage, refusesImages } from "../log/refused-images.ts";
import type { Answer } from "../models/model.ts";
import type { Agent } from "./agent.ts";
import { AnswerEvents } from "./answer-events.ts";
import { placeAmong, type Wanted } from "./cache/prompt-cache.ts";
import { announceUsage } from "./context-usage.ts";
import { askModel, contextFor } from "./model-call.ts";
import { learnWindow, withFullContextAsOverflow } from "./overflow.ts";

export interface Question extends Wanted {
  readonly signal: AbortSignal;
}

/** Some endpoints number their calls from zero in every answer, or not at all. Cards and recovery need unique ids. */
function withUniqueCallIds(answer: AssistantMessage, used: ReadonlySet<string>): AssistantMessage {
  const seen = new Set<string>();
  const content = answer.content.map((part) => {
    if (part.type !== "toolCall") return part;
    const id =
      !part.id || used.has(part.id) || seen.has(part.id) ? `call_${crypto.randomUUID().slice(0, 13)}` : part.id;
    seen.add(id);
    return { ...part, id };
  });
  return { ...answer, content };
}

/** Streams the model's next answer to the editor and stores it. One that was broken off keeps its text and no calls. */
export async function streamAnswer({ parts, inbox, cache }: Agent, question: Question): Promise<Answer> {
  const { model, signal } = question;
  const { host, log, output } = parts;
  let messageId = crypto.randomUUID();
  const briefing = cache.brief(question);
  const stored = log.conversation.messagesFor(model.id);
  const messages = await contextFor(parts, stored, signal, cache.hooks);

  const events = new AnswerEvents(host, signal);
  const given = await askModel(parts, model, {
    ...question,
    messages,
    briefing: placeAmong(briefing, stored, messages),
    watch: cache.hooks,
    thinkingLevel: parts.model.thinkingLevel,
    onStart(message) {
      messageId = crypto.randomUUID();
      void events.start(message);
    },
    onStep(step, message) {
      const type = step.type === "text_delta" ? "text" : step.type === "thinking_delta" ? "thought" : undefined;
      if (type && step.delta) output.update({ type, messageId, delta: step.delta });
      events.update(message, step);
    },
  });

  const answer = parts.options.autoCompact && stored.length > 1 ? withFullContextAsOverflow(given, model) : given;
  if (answer !== given) learnWindow(parts, model, answer, { ...question, messages });
  const { failure, ...streamed } = answer;
  await events.start(streamed);
  const passed = await inbox.throughHooks(streamed, signal).catch((error: unknown) => {
    if (hasErrorCode(error, "hook_blocked") || !signal.aborted) throw error;
    // The handlers were cut off, and one may be a redactor, so only the fact of the answer is stored.
    return { ...streamed, content: [], stopReason: "aborted" as const };
  });
  const message = isBrokenOff(passed)
    ? { ...passed, content: passed.content.filter((part) => part.type !== "toolCall") }
    : withUniqueCallIds(passed, log.conversation.callIds);
  const isStandIn = `${given.provider}/${given.model}` !== model.id;
  log.append({
    type: "message",
    message,
    cacheMiss: cache.takeMissCause(),
    ...(isStandIn && { standsInFor: model.id }),
  });
  if (!isBrokenOff(message)) announceUsage(parts);
  if (refusesImages(message) && messages.some(hasImage)) {
    output.notify(`${model.id} refused an image. Prompt again, and it goes on without the images so far.`, "warning");
  }
  return failure && isBrokenOff(message) ? { ...message, failure } : message;
}
