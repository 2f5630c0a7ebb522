import type { ProviderStreams } from "@earendil-works/pi-ai";
import { lazyApi } from "@earendil-works/pi-ai/api/lazy";

/** The values of `api` in `models.json`. Each one's SDK is imported at its first request. */
export const WIRE_FORMATS: Readonly<Record<string, ProviderStreams>> = {
  "anthropic-messages": lazyApi(() => import("@earendil-works/pi-ai/api/anthropic-messages")),
  "azure-openai-responses": lazyApi(() => import("@earendil-works/pi-ai/api/azure-openai-responses")),
  "bedrock-converse-stream": lazyApi(() => import("@earendil-works/pi-ai/api/bedrock-converse-stream")),
  "google-generative-ai": lazyApi(() => import("@earendil-works/pi-ai/api/google-generative-ai")),
  "google-interactions": lazyApi(() => import("@earendil-works/pi-ai/api/google-interactions")),
  "google-vertex": lazyApi(() => import("@earendil-works/pi-ai/api/google-vertex")),
  "mistral-conversations": lazyApi(() => import("@earendil-works/pi-ai/api/mistral-conversations")),
  "openai-codex-responses": lazyApi(() => import("@earendil-works/pi-ai/api/openai-codex-responses")),
  "openai-completions": lazyApi(() => import("@earendil-works/pi-ai/api/openai-completions")),
  "openai-responses": lazyApi(() => import("@earendil-works/pi-ai/api/openai-responses")),
  "pi-messages": lazyApi(() => import("@earendil-works/pi-ai/api/pi-messages")),
};
