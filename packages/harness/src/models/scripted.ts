import type { Provider } from "@earendil-works/pi-ai";
import { errorMessage, type Message, textOf } from "@pi-host/core";
import type { ModelAnswer, ModelQuestion } from "@pi-host/core/testing";
import { answeringProvider, localModel } from "./answering-provider.ts";

export const SCRIPTED_MODEL_ID = "offline/scripted";

const HELP =
  'This is offline/scripted, which is not a language model. It performs the lines of your prompt that read `call TOOL {"argument": "value"}` and reports their results.';

/** The `call` lines of the latest messages from the user. */
function scriptOf(messages: readonly Message[], end: number): { name: string; json: string }[] {
  const start = messages.slice(0, end).findLastIndex((message) => message.role !== "user") + 1;
  const text = messages
    .slice(start, end)
    .flatMap((message) => (message.role === "user" ? textOf(message.content) : []))
    .join("\n");
  return text.split(/\r\n|\r|\n/).flatMap((line) => {
    const [, name, json = "{}"] = /^\s*call\s+([\w-]+)(?:\s*(\{.*))?\s*$/is.exec(line) ?? [];
    return name ? { name, json } : [];
  });
}

/** One call a turn, so that each sees what the one before did to the tool list. Then the report. */
function nextStep({ messages, tools }: ModelQuestion): ModelAnswer {
  const end = messages.findLastIndex((message) => message.role === "user") + 1;
  const results = messages.slice(end).filter((message) => message.role === "toolResult");
  const next = scriptOf(messages, end)[results.length];
  const report = results.map(
    (result) => `${result.toolName} ${result.isError ? "failed" : "returned"}:\n${textOf(result.content)}`,
  );
  if (next) {
    try {
      return { calls: [{ name: next.name, input: JSON.parse(next.json) }] };
    } catch (error) {
      report.push(`${next.name} was not called, because its arguments are not JSON: ${errorMessage(error)}`);
    }
  }
  const offer = tools.length > 0 ? `\n\nTools: ${tools.join(", ")}` : "";
  return { text: report.join("\n\n") || HELP + offer };
}

/** Lets the product and any extension be tried with no key. */
export const scriptedProvider: Provider = answeringProvider(
  { id: "offline", name: "Offline" },
  [localModel("offline", "scripted", "Scripted (not a language model)")],
  nextStep,
);
