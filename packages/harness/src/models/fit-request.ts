import { hash } from "node:crypto";
import type { Api, AssistantMessage, Context, Message, Model, Tool, UserMessage } from "@earendil-works/pi-ai";
import { isBrokenOff } from "@pi-host/support/answers";
import { type Json, listOf, recordOf } from "@pi-host/support/json";
import { mendSchema } from "@pi-host/support/mend-schema";
import { toContent } from "../log/entries.ts";
import { BUILT_IN_PROVIDERS } from "./catalogue.ts";
import type { Habits } from "./habits.ts";
import { blankAnswer } from "./messages.ts";

/** Chat templates and Mistral's API refuse a user's message right after another, or after a tool's result. */
export const WANTS_ALTERNATION: readonly string[] = ["openai-completions", "mistral-conversations"];
const AFTER_RESULTS = "I have the results.";
/** llama-server turns these into a grammar, and fails on many. The arguments are checked against them all the same. */
const NOT_FOR_GRAMMARS = ["pattern", "minLength", "maxLength", "minItems", "maxItems"];
/** What Google says to give a call that another model made. */
const UNSIGNED_CALL = "skip_thought_signature_validator";

/** Whether pi-ai would send this answer. It leaves out one that was broken off, or that says nothing. */
function isSent(answer: AssistantMessage): boolean {
  if (isBrokenOff(answer)) return false;
  return answer.content.some((part) => part.type === "toolCall" || (part.type === "text" && part.text.trim() !== ""));
}

function joined(first: UserMessage, second: UserMessage): UserMessage {
  // Servers put the parts of a message together with nothing, or one line break, between them.
  const [head, ...rest] = toContent(second.content);
  const parted = head?.type === "text" ? [{ ...head, text: `\n\n${head.text}` }, ...rest] : toContent(second.content);
  return { ...first, content: [...toContent(first.content), ...parted] };
}

function alternating(messages: readonly Message[], model: Model<Api>): Message[] {
  const result: Message[] = [];
  const seesImages = model.input.includes("image");
  /** These formats carry images only in a user's message, so those of a turn's results follow in one. */
  let images: Exclude<UserMessage["content"], string> = [];

  const addUser = (message: UserMessage): void => {
    const last = result.at(-1);
    if (last?.role === "user") return void result.splice(-1, 1, joined(last, message));
    if (last?.role === "toolResult" || (last?.role === "assistant" && last.content.some(isCall))) {
      const content = [{ type: "text" as const, text: AFTER_RESULTS }];
      result.push({ ...blankAnswer(model), content, stopReason: "stop", timestamp: last.timestamp });
    }
    result.push(message);
  };
  const addImages = (): void => {
    if (images.length === 0) return;
    const content = [{ type: "text" as const, text: "The images of those results:" }, ...images];
    addUser({ role: "user", content, timestamp: result.at(-1)?.timestamp ?? 0 });
    images = [];
  };

  for (const message of messages) {
    if (message.role === "toolResult") {
      const shown = seesImages && model.api === "openai-completions" ? message.content.filter(isImage) : [];
      images.push(...shown);
      const content = shown.length === 0 ? message.content : message.content.filter((part) => !isImage(part));
      const caption = content.length === 0 && shown.length > 0 && [{ type: "text" as const, text: "(an image)" }];
      result.push({ ...message, content: caption || content });
      continue;
    }
    addImages();
    if (message.role === "user") addUser(message);
    else if (message.role !== "assistant" || isSent(message)) result.push(message);
  }
  addImages();
  return result;
}

const isCall = ({ type }: { type: string }): boolean => type === "toolCall";
const isImage = ({ type }: { type: string }): boolean => type === "image";

/** An answer with several calls becomes one answer for each, followed by its result. */
function oneCallAtATime(messages: readonly Message[]): Message[] {
  const results = new Map(messages.flatMap((each) => (each.role === "toolResult" ? [[each.toolCallId, each]] : [])));
  return messages.flatMap((message): Message[] => {
    if (message.role === "toolResult") return [];
    if (message.role !== "assistant" || !message.content.some(isCall)) return [message];
    const words = message.content.filter((part) => !isCall(part));
    const calls = message.content.filter((part) => part.type === "toolCall");
    return calls.flatMap((call, index) => {
      const result = results.get(call.id);
      return [{ ...message, content: index === 0 ? [...words, call] : [call] }, ...(result ? [result] : [])];
    });
  });
}

function withShortCallIds(message: Message): Message {
  const short = (id: string): string => hash("sha1", id).slice(0, 9);
  if (message.role === "toolResult") return { ...message, toolCallId: short(message.toolCallId) };
  if (message.role !== "assistant") return message;
  const content = message.content.map((part) => (part.type === "toolCall" ? { ...part, id: short(part.id) } : part));
  return { ...message, content };
}

/** Claude signs its thinking together with all that came before, and refuses it after anything else. */
function withoutThinkingBefore(time: number, message: Message): Message {
  if (message.role !== "assistant" || message.timestamp >= time) return message;
  return { ...message, content: message.content.filter(({ type }) => type !== "thinking") };
}

const plainSchemas = new WeakMap<object, Json>();

/** Such as the largest `uint64`, which llama-server cannot read. */
const isHugeBound = (keyword: string, value: unknown): boolean =>
  /(?:min|max)imum$/i.test(keyword) && typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;

function forGrammars(tool: Tool): Tool {
  const isKept = ([keyword, value]: [string, unknown]): boolean =>
    !NOT_FOR_GRAMMARS.includes(keyword) && !isHugeBound(keyword, value);
  const replace = (schema: Json): Json => Object.fromEntries(Object.entries(schema).filter(isKept));
  const parameters = plainSchemas.get(tool.parameters) ?? mendSchema(tool.parameters as Json, { replace });
  plainSchemas.set(tool.parameters, parameters);
  return { ...tool, parameters };
}

export interface Fitting {
  readonly model: Model<Api>;
  readonly habits: Habits;
  readonly conversation: string;
  /** Since when the requests have begun as this one does. */
  readonly openedAt: number;
}

/** The context in a form that the model's server takes. The same conversation always gives the same form. */
export function fitContext(context: Context, { model, habits, conversation, openedAt }: Fitting): Context {
  let { messages, tools } = context;
  const signsThinking = /claude/i.test(model.id);
  const thinkingSince = Math.max(signsThinking ? openedAt : 0, habits.thinkingSince.get(conversation) ?? 0);
  if (thinkingSince > 0) messages = messages.map((message) => withoutThinkingBefore(thinkingSince, message));
  if (habits.oneCallAtATime) messages = oneCallAtATime(messages);
  if (habits.shortCallIds) messages = messages.map(withShortCallIds);
  if (WANTS_ALTERNATION.includes(model.api)) messages = alternating(messages, model);
  if (isSelfHosted(model)) tools = tools?.map(forGrammars);
  return { ...context, messages, tools };
}

/** Whether it may be a server that someone runs, as against a provider whose ways pi-ai knows. */
export function isSelfHosted({ api, provider }: Model<Api>): boolean {
  return api === "openai-completions" && !BUILT_IN_PROVIDERS.has(provider);
}

/** From Gemini 3 on, the first call of each answer must be signed. Changes the payload in place. */
export function signForeignCalls({ api, id }: Model<Api>, payload: unknown): void {
  if ((api !== "google-generative-ai" && api !== "google-vertex") || !/gemini(?!-[12]\b)/i.test(id)) return;
  for (const content of listOf(recordOf(payload).contents)) {
    const parts = listOf(recordOf(content).parts).map(recordOf);
    const call = parts.find((part) => part.functionCall);
    if (call) call.thoughtSignature ??= UNSIGNED_CALL;
  }
}
