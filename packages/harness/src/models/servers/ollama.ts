import { type Json, listOf, recordOf } from "@pi-host/support/json";
import type { ListedModel } from "../models-file.ts";
import { type Access, askServer, tokensIn } from "./ask-server.ts";

/** It refuses the levels that it does not know. */
const EFFORTS: Readonly<Record<string, string>> = { minimal: "low", xhigh: "high" };

/** `root` ends with a slash. Nothing for a model that only makes embeddings. */
export async function describeOllamaModel(root: URL, id: string, access: Access): Promise<ListedModel | undefined> {
  const shown = await askServer(new URL("api/show", root), access, { model: id });
  const capabilities = listOf(shown.capabilities);
  if (!capabilities.includes("completion")) return undefined;
  return {
    id,
    input: capabilities.includes("vision") ? ["text", "image"] : ["text"],
    reasoning: capabilities.includes("thinking"),
    thinkingLevelMap: { off: "none", minimal: null },
    lacksTools: !capabilities.includes("tools"),
  };
}

/** The window that ollama gives a model for our requests, which depends on the machine and on ollama's settings. */
export async function ollamaWindow(root: URL, id: string, access: Access): Promise<number | undefined> {
  // A request with no prompt only loads the model. Another program may have it loaded with a window of its own.
  await askServer(new URL("api/generate", root), access, { model: id });
  const loaded = listOf((await askServer(new URL("api/ps", root), access)).models).map(recordOf);
  const names = [id, `${id}:latest`].map((name) => name.toLowerCase());
  return tokensIn(loaded.find(({ name }) => names.includes(String(name).toLowerCase()))?.context_length);
}

/** A chat completion's payload, in the words that ollama heeds. */
export function forOllama({ max_completion_tokens, ...payload }: Json): Json {
  const effort = EFFORTS[String(payload.reasoning_effort)] ?? payload.reasoning_effort;
  return { max_tokens: max_completion_tokens, ...payload, reasoning_effort: effort };
}

/**
 * ollama drops the oldest messages of a request that is too long, and says nothing. Only its tokenizer knows when, so
 * it is asked to render the request with a mark in the first message.
 */
export async function wouldOllamaCut(url: string, payload: Json, access: Access): Promise<boolean> {
  const mark = `<${crypto.randomUUID().slice(0, 8)}>`;
  const messages = listOf(payload.messages).map(recordOf);
  const first = messages.findIndex(({ role }) => role !== "system");
  // Two are needed, since it keeps the last message whatever its size.
  const marked = messages.toSpliced(first, 0, { role: "user", content: mark });
  const probe = { ...payload, messages: marked, stream: false, max_tokens: 1, _debug_render_only: true };
  const rendered = recordOf((await askServer(url, access, probe))._debug_info).rendered_template;
  return typeof rendered === "string" && !rendered.includes(mark);
}
