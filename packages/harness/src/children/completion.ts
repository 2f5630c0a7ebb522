import type { AssistantMessage, Message } from "@pi-host/core";
import type { CompletionRequest } from "@pi-host/core/host";
import { isBrokenOff } from "@pi-host/support/answers";
import { withAcceptedImages } from "../agent/images.ts";
import { askModel } from "../agent/model-call.ts";
import { withScaledImages } from "../agent/scaled-images.ts";
import type { ChatModel } from "../models/model.ts";
import { providerError } from "../models/provider-error.ts";
import type { ChildrenParts, Parent } from "./parts.ts";

/** Asks for one answer. The log gets what it cost, and neither the question nor the answer. */
export async function complete(
  { extension, host, signal, system = "", maxTokens, ...request }: CompletionRequest,
  model: ChatModel,
  parent: Parent,
  { main, closing, budget }: ChildrenParts,
): Promise<AssistantMessage> {
  budget()?.expectUnspent();
  const { parts } = main.agent;
  const { limits } = parts;
  const accepted = async (message: Message): Promise<Message> => {
    if (message.role !== "user" || typeof message.content === "string") return message;
    const scaled = await withScaledImages(message.content, { limits, model: { current: model } }, signal);
    return { ...message, content: withAcceptedImages(scaled, limits) };
  };
  const answer = await askModel({ ...parts, host }, model, {
    systemPrompt: system,
    messages: await Promise.all(request.messages.map(accepted)),
    tools: [],
    thinkingLevel: "off",
    maxTokens,
    isOneOff: true,
    signal,
  });

  closing.throwIfAborted();
  const { provider, id } = model.info;
  parts.log.append({ type: "usage", kind: "completion", provider, model: id, usage: answer.usage, note: extension });
  parent.spend(answer.usage);
  signal.throwIfAborted();
  if (isBrokenOff(answer)) throw providerError(answer);
  return answer;
}
