import type { ModelInfo, ProcessScope } from "@pi-host/core";
import type { ThinkingLevel } from "../contract.ts";
import { NO_KEY } from "./configured-provider.ts";
import { rememberSecrets } from "./keys.ts";
import type { ChatModel, ModelRequest } from "./model.ts";
import { providerError } from "./provider-error.ts";
import type { ModelRegistry } from "./registry.ts";

/** What a user wants to know to choose a model. It holds no address and no header, which may have a secret. */
export interface ModelFacts extends Pick<ModelInfo, "provider" | "name" | "contextWindow" | "maxTokens" | "input"> {
  /** `PROVIDER/ID`. */
  readonly id: string;
  readonly thinkingLevels: readonly ThinkingLevel[];
  /** In US dollars for a million tokens. */
  readonly cost?: Readonly<Record<"input" | "output" | "cacheRead" | "cacheWrite", number>>;
  readonly hasCredentials: boolean;
  /** A new session starts with it. */
  readonly isDefault: boolean;
}

export async function describeModels(
  registry: ModelRegistry,
  { all, chosen }: { all?: boolean; chosen?: string },
): Promise<ModelFacts[]> {
  const available = await registry.available();
  const usable = new Set(available.map(({ id }) => id));
  const others = all ? (await registry.all()).filter(({ id }) => !usable.has(id)) : [];
  return [...available, ...others].map(({ id, info, native, hasPrices, thinkingLevels }) => {
    const { provider, name, contextWindow, maxTokens } = info;
    const { input = 0, output = 0, cacheRead = 0, cacheWrite = 0 } = native.cost;
    return {
      id,
      provider,
      name,
      contextWindow,
      maxTokens,
      input: info.input,
      thinkingLevels,
      ...(hasPrices && { cost: { input, output, cacheRead, cacheWrite } }),
      hasCredentials: usable.has(id),
      isDefault: id === chosen,
    };
  });
}

/**
 * Gets the key and the headers as a request would, which runs a "!" command and renews a sign-in. Resolves to where
 * the credential is from, or to nothing for a model that needs none.
 */
export async function findCredential(
  registry: ModelRegistry,
  { id, info, native }: ChatModel,
  scope: ProcessScope,
  signal: AbortSignal,
): Promise<string | undefined> {
  const found = await registry.native.getAuth(native, { signal });
  if (!found)
    throw new Error(`The key for ${id} is empty. Check its "apiKey" in models.json, or run \`pi-host login\`.`);
  const headers = { ...found.auth.headers, ...(await registry.headersFor(native, signal)) };
  rememberSecrets({ apiKey: found.auth.apiKey, headers }, scope);
  const stored = await registry.credentials.read(info.provider);
  if (stored) return stored.type === "oauth" ? "a sign-in in auth.json" : "auth.json";
  return found.auth.apiKey === NO_KEY ? undefined : found.source;
}

export async function askOnce(
  model: ChatModel,
  request: Pick<ModelRequest, "sessionId" | "silenceMs" | "signal">,
): Promise<void> {
  const answer = await model.ask({
    ...request,
    systemPrompt: "This is a test of the connection.",
    messages: [{ role: "user", content: "Answer with one word.", timestamp: Date.now() }],
    tools: [],
    thinkingLevel: "off",
    maxTokens: 64,
    isOneOff: true,
    taps: {},
  });
  request.signal.throwIfAborted();
  if (answer.stopReason === "error") throw providerError(answer);
}
