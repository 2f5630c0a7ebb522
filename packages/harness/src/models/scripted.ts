import type { Api, AssistantMessage, JsonObject, Message, Model, Provider } from "@earendil-works/pi-ai";
import { AssistantMessageEventStream } from "@earendil-works/pi-ai/utils/event-stream";
import { errorMessage } from "@pi-host/core";
import { textOf } from "../log/entries.ts";
import { blankAnswer } from "./messages.ts";

export const SCRIPTED_MODEL_ID = "offline/scripted";

const HELP =
  'This is offline/scripted, which is not a language model. It performs the lines of your prompt that read `call TOOL {"argument": "value"}` and reports their results.';

const model: Model<Api> = {
  provider: "offline",
  id: "scripted",
  name: "Scripted (not a language model)",
  api: "scripted",
  baseUrl: "",
  reasoning: false,
  input: ["text", "image"],
  cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
  contextWindow: 1_000_000,
  maxTokens: 1_000_000,
};

/** The `call` lines of the latest messages from the user. */
function scriptOf(messages: readonly Message[], end: number): { name: string; json: string }[] {
  const start = messages.slice(0, end).findLastIndex((message) => message.role !== "user") + 1;
  const text = messages
    .slice(start, end)
    .map((message) => textOf(message.content))
    .join("\n");
  return text.split(/\r\n|\r|\n/).flatMap((line) => {
    const [, name, json = "{}"] = /^\s*call\s+([\w-]+)(?:\s*(\{.*))?\s*$/is.exec(line) ?? [];
    return name ? { name, json } : [];
  });
}

/** One call a turn, so that each sees what the one before did to the tool list. Then the report. */
function nextStep(messages: readonly Message[]): AssistantMessage["content"][number] {
  const tools = messages.flatMap((message) => (message.role === "system" ? (message.toolsAdded ?? []) : []));
  const end = messages.findLastIndex((message) => message.role === "user") + 1;
  const results = messages.slice(end).filter((message) => message.role === "toolResult");
  const next = scriptOf(messages, end)[results.length];
  const report = results.map(
    (result) => `${result.toolName} ${result.isError ? "failed" : "returned"}:\n${textOf(result.content)}`,
  );
  if (next) {
    try {
      const id = `call_${crypto.randomUUID().slice(0, 13)}`;
      return { type: "toolCall", id, name: next.name, arguments: JSON.parse(next.json) as JsonObject };
    } catch (error) {
      report.push(`${next.name} was not called, because its arguments are not JSON: ${errorMessage(error)}`);
    }
  }
  const offer = tools.length > 0 ? `\n\nTools: ${tools.map((tool) => tool.name).join(", ")}` : "";
  return { type: "text", text: report.join("\n\n") || HELP + offer };
}

const streamSimple: Provider["streamSimple"] = (_model, context) => {
  const step = nextStep(context.messages);
  const reason = step.type === "toolCall" ? "toolUse" : "stop";
  const message: AssistantMessage = { ...blankAnswer(model), content: [step], stopReason: reason };
  const stream = new AssistantMessageEventStream();
  stream.push({ type: "start", partial: message });
  if (step.type === "text") stream.push({ type: "text_delta", contentIndex: 0, delta: step.text, partial: message });
  stream.push({ type: "done", reason, message });
  return stream;
};

/** Lets the product and any extension be tried with no key. */
export const scriptedProvider: Provider = {
  id: model.provider,
  name: "Offline",
  auth: { apiKey: { name: "None", resolve: async () => ({ auth: {} }) } },
  getModels: () => [model],
  streamSimple,
  stream: streamSimple as Provider["stream"],
};
