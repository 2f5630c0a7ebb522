import type { AssistantMessage, Content, Message } from "@pi-host/core";
import { toContent } from "./entries.ts";

const LEFT_OUT: Content = { type: "text", text: "[An image is left out, because the provider refused one.]" };

/** Providers have no code for it, so this goes by their words. Some also count images in a rate limit. */
export function refusesImages({ stopReason, errorMessage = "" }: AssistantMessage): boolean {
  return (
    stopReason === "error" && /\bimage(?:s?\b|_url)/i.test(errorMessage) && !/rate.?limit|quota/i.test(errorMessage)
  );
}

export function hasImage(message: Message): boolean {
  return "content" in message && Array.isArray(message.content) && message.content.some(({ type }) => type === "image");
}

export function withoutImages(message: Message): Message {
  if (message.role === "assistant" || message.role === "compactionSummary") return message;
  return { ...message, content: toContent(message.content).map((part) => (part.type === "image" ? LEFT_OUT : part)) };
}
