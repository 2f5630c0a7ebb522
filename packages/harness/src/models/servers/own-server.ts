import type { Api, Model } from "@earendil-works/pi-ai";
import { parseJson, recordOf } from "@pi-host/support/json";
import type { ContextWindow } from "../context-window.ts";
import type { Access } from "./ask-server.ts";
import { HOW_TO_RAISE_WINDOW, type ServerKind } from "./kinds.ts";
import { listModels, rootOf } from "./listing.ts";
import { forOllama, ollamaWindow, wouldOllamaCut } from "./ollama.ts";

/** What a server says that this model holds, if it says. ollama loads the model for it. */
export async function measureWindow(
  { id, baseUrl }: Model<Api>,
  known: ServerKind | undefined,
  access: Access,
): Promise<{ kind: ServerKind; tokens?: number }> {
  const listing = known === "ollama" ? undefined : await listModels(baseUrl, access);
  const kind = listing?.kind ?? "ollama";
  if (kind === "ollama") return { kind, tokens: await ollamaWindow(rootOf(baseUrl), id, access) };
  const models = listing?.models ?? [];
  // llama-server answers with its one model, whatever name it is asked for.
  const isOnly = kind === "llama-server" && models.length === 1;
  return { kind, tokens: models.find((model) => isOnly || model.id === id)?.contextWindow };
}

/** `fetch` for a chat completion of ollama. It answers a request that is too long as other servers do. */
export async function fetchFromOllama(
  model: Model<Api>,
  window: ContextWindow,
  url: string,
  init: RequestInit,
): Promise<Response> {
  const payload = forOllama(recordOf(parseJson(String(init.body))));
  const body = JSON.stringify(payload);
  // The request itself then says what is wrong, such as a model that was never pulled.
  const tokens = await ollamaWindow(rootOf(model.baseUrl), model.id, init).catch(() => undefined);
  if (tokens) window.measured(tokens);
  // No token is shorter than a byte.
  if (tokens && Buffer.byteLength(body) > tokens && (await wouldOllamaCut(url, payload, init).catch(() => false))) {
    const size = tokens.toLocaleString("en-US");
    const message = `The conversation exceeds the context size of ${size} tokens. ${HOW_TO_RAISE_WINDOW.ollama}`;
    return Response.json({ error: { message } }, { status: 400 });
  }
  return fetch(url, { ...init, body });
}
