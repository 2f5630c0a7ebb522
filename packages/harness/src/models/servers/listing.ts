import { type Json, listOf, recordOf, textOf } from "@pi-host/support/json";
import type { ListedModel } from "../models-file.ts";
import { type Access, askServer, ServerRefusal, tokensIn } from "./ask-server.ts";
import type { ServerKind } from "./kinds.ts";
import { describeOllamaModel } from "./ollama.ts";

/** What a server says that it serves. */
export interface Listing {
  readonly kind: ServerKind;
  /** Where its OpenAI-compatible API begins. */
  readonly baseUrl: string;
  /** Those that can call tools come first. */
  readonly models: readonly ListedModel[];
}

const MAX_MODELS = 500;

/** Where a server's own API begins, which is beside `/v1`. */
export const rootOf = (baseUrl: string): URL => new URL(`${baseUrl.replace(/(?:\/v1)?\/*$/, "")}/`);

/** People leave out the `/v1`, as the servers print their address without it. */
async function findModels(given: string, access: Access): Promise<{ baseUrl: string; listed: Json[] }> {
  const bare = given.replace(/\/+$/, "");
  for (const baseUrl of bare.endsWith("/v1") ? [bare] : [`${bare}/v1`, bare]) {
    const answer = await askServer(`${baseUrl}/models`, access).catch((error: unknown): Json => {
      if (error instanceof ServerRefusal && error.status === 404) return {};
      throw error;
    });
    if (!Array.isArray(answer.data)) continue;
    const listed = answer.data.map(recordOf).filter(({ id }) => textOf(id));
    return { baseUrl, listed: listed.slice(0, MAX_MODELS) };
  }
  throw new Error("it has no list of models");
}

/** The names for a window of llama-server, vLLM, LM Studio and OpenRouter. */
function plainModel({ id, meta, max_model_len, loaded_context_length, context_length }: Json): ListedModel {
  const contextWindow = tokensIn(recordOf(meta).n_ctx ?? max_model_len ?? loaded_context_length ?? context_length);
  return { id: String(id), contextWindow };
}

async function describe(root: URL, listed: Json[], access: Access): Promise<Omit<Listing, "baseUrl">> {
  const own = (path: string): Promise<Json> => askServer(new URL(path, root), access).catch(() => ({}));
  const inputOf = (seesImages: unknown): string[] => (seesImages ? ["text", "image"] : ["text"]);

  if (listed.some(({ owned_by }) => owned_by === "llamacpp")) {
    // It lists its models to anyone, so only this shows that it wants a key.
    const props = await askServer(new URL("props", root), access).catch((error: unknown): Json => {
      if (error instanceof ServerRefusal && error.status === 401) throw error;
      return {};
    });
    const input = inputOf(recordOf(props.modalities).vision);
    return { kind: "llama-server", models: listed.map((model) => ({ ...plainModel(model), input })) };
  }
  const [ollama, studio] = await Promise.all([own("api/ps"), own("api/v0/models")]);
  if (Array.isArray(ollama.models)) {
    // One model whose file is damaged must not hide the others.
    const shown = listed.map(({ id }) => describeOllamaModel(root, String(id), access).catch(() => ({ id: `${id}` })));
    return { kind: "ollama", models: (await Promise.all(shown)).filter((model) => model !== undefined) };
  }
  if (Array.isArray(studio.data)) {
    const chats = listOf(studio.data)
      .map(recordOf)
      .filter(({ type }) => type === "llm" || type === "vlm");
    const loadedFirst = chats.toSorted((a, b) => Number(b.state === "loaded") - Number(a.state === "loaded"));
    const models = loadedFirst.map((model) => ({ ...plainModel(model), input: inputOf(model.type === "vlm") }));
    return { kind: "lm-studio", models };
  }
  return { kind: "other", models: listed.map(plainModel) };
}

export async function listModels(given: string, access: Access): Promise<Listing> {
  const { baseUrl, listed } = await findModels(given, access);
  const { kind, models } = await describe(rootOf(baseUrl), listed, access);
  return { kind, baseUrl, models: models.toSorted((a, b) => Number(!!a.lacksTools) - Number(!!b.lacksTools)) };
}
