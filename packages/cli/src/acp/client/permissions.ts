import { randomUUID } from "node:crypto";
import type { PermissionOption, ToolCall, ToolCallUpdate } from "@agentclientprotocol/sdk";
import { oneLine } from "@pi-host/core";
import type { Dialogs } from "@pi-host/core/host";
import type { PermissionAnswer, PermissionRequest, TrustRequest } from "@pi-host/harness";
import type { Editor } from "../editor.ts";
import { asParagraphs, asPlainLine } from "../translate/markdown.ts";
import { SEEN_TITLE_LENGTH, textItem } from "../translate/tool-cards.ts";
import type { View } from "../views.ts";
import type { Channel } from "./channel.ts";

const MAX_SUMMARY_LENGTH = 200;

export async function requestPermission(
  { channel, transcript }: View,
  editor: Editor,
  request: PermissionRequest,
  signal: AbortSignal,
  askForWords?: Dialogs["input"],
): Promise<PermissionAnswer> {
  if (editor.needsPromptForQuestions) await channel.prompts.waitForOne(signal);
  // Where both would read "Always accept", only the narrowest is safe to offer.
  const always = editor.showsOnlyOptionKinds ? request.always.slice(0, 1) : request.always;
  const options: PermissionOption[] = [
    { optionId: "allow_once", kind: "allow_once", name: "Allow" },
    ...always.map(({ id, name }) => ({ optionId: id, kind: "allow_always", name }) as const),
    { optionId: "reject", kind: "reject_once", name: "Reject" },
  ];
  if (askForWords && !editor.showsOnlyOptionKinds) {
    options.push({ optionId: "reject_with_words", kind: "reject_once", name: "Reject, and say why" });
  }
  const toolCall = transcript.cards.forPermission(request);
  const card = { toolCallId: request.toolCallId, title: toolCall.title ?? request.title };
  const chosen = await offer(channel, { toolCall, options }, card, signal);
  if (chosen === "reject_with_words") {
    return { reject: (await askForWords?.({ title: "What should the agent do instead?" }, signal)) ?? "" };
  }
  const offered = always.find(({ id }) => id === chosen);
  if (offered) return offered.id;
  // Scripts answer with an option's kind, without reading the options.
  return /^allow_(?:once|always|project|session)$/.test(chosen ?? "") ? "allow_once" : "reject";
}

/** No option is `allow_once`, which clients pick without asking. */
export async function requestTrust(
  channel: Channel,
  editor: Editor,
  request: TrustRequest,
  signal: AbortSignal,
): Promise<boolean> {
  const options: PermissionOption[] = [
    { optionId: "trust", kind: "allow_always", name: request.labels?.yes ?? "Trust" },
    { optionId: "reject", kind: "reject_once", name: request.labels?.no ?? "Not now" },
  ];
  return (await askOnCard(channel, editor, request, options, signal)) === "trust";
}

/** Puts any question as a permission request, which every client has. That needs a tool card, so it makes one. */
export async function askOnCard(
  channel: Channel,
  editor: Editor,
  { title: heading, message, summary = message }: { title: string; message?: string; summary?: string },
  options: PermissionOption[],
  signal: AbortSignal,
): Promise<string | undefined> {
  if (editor.needsPromptForQuestions) await channel.prompts.waitForOne(signal);
  const toolCallId = `question-${randomUUID()}`;
  const line = (text: string): string => (editor.drawsCards ? asPlainLine(oneLine(text)) : text);
  // Some editors show nothing of a question but its title. Zed shows only the title's start, and the content whole.
  const title = line(summary && !editor.drawsCards ? `${heading} ${oneLine(summary, MAX_SUMMARY_LENGTH)}` : heading);
  const isCut = editor.drawsCards && heading.length > SEEN_TITLE_LENGTH;
  const text = [isCut && heading, message].filter(Boolean).join("\n\n");
  const card = { toolCallId, title, kind: "other" as const, content: text ? [textItem(asParagraphs(text))] : [] };
  const marked = { ...card, _meta: { piAcp: { question: true } } };
  channel.show({ sessionUpdate: "tool_call", ...marked, status: "pending" });
  // At the abort itself: a cancelled prompt's response must be the last that the editor hears of it.
  const withdraw = (): void => channel.show({ sessionUpdate: "tool_call_update", toolCallId, status: "failed" });
  signal.addEventListener("abort", withdraw, { once: true });
  let chosen: string | undefined;
  try {
    chosen = await offer(channel, { toolCall: card, options }, marked, signal);
    return chosen;
  } finally {
    signal.removeEventListener("abort", withdraw);
    // The buttons go, so the title keeps the answer.
    const answer = options.find(({ optionId }) => optionId === chosen)?.name;
    const answered = line(answer ? `You answered “${answer}”: ${heading}` : `Not answered: ${heading}`);
    if (!signal.aborted)
      channel.show({ sessionUpdate: "tool_call_update", toolCallId, status: "completed", title: answered });
  }
}

/** The id of the option chosen. Clients are not trusted to answer in shape. */
async function offer(
  channel: Channel,
  question: { toolCall: ToolCallUpdate; options: PermissionOption[] },
  card: ToolCall,
  signal: AbortSignal,
): Promise<string | undefined> {
  const cardAgain = { sessionUpdate: "tool_call", ...card, status: "pending" } as const;
  const outcome = (await channel.askUser("session/request_permission", question, signal, cardAgain))?.outcome;
  return outcome?.outcome === "selected" ? outcome.optionId : undefined;
}
