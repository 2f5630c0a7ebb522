import type { Api, ApiKeyAuth, Model, Provider, ProviderStreams } from "@earendil-works/pi-ai";
import type { Env } from "../config/home.ts";
import { HarnessError } from "../errors.ts";
import { interpolate, resolveHeaders, resolveValue } from "./config-value.ts";
import type { ModelFields, ProviderConfig } from "./models-file.ts";
import { WIRE_FORMATS } from "./wire-formats.ts";

const MODEL_DEFAULTS = {
  reasoning: false,
  input: ["text"],
  cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
  contextWindow: 128_000,
  maxTokens: 16_384,
};

/** Provider SDKs refuse to send a request without a key, even to an endpoint that wants none. */
const NO_KEY = "none";

/** Whether the configuration makes sense without the built-in catalogue, which is slow to import. */
export function standsAlone({ api, baseUrl, models = [] }: ProviderConfig): boolean {
  return models.length > 0 && models.every((model) => (model.api ?? api) && (model.baseUrl ?? baseUrl));
}

/** Later layers win. Headers are left out, because they are resolved at each request. */
function overlay(model: ModelFields, ...layers: (ModelFields | undefined)[]): ModelFields {
  const merged: Record<string, unknown> = { ...model };
  for (const [key, value] of layers.flatMap((layer) => Object.entries(layer ?? {}))) {
    if (value === undefined || key === "headers") continue;
    merged[key] = key === "cost" || key === "compat" ? { ...(merged[key] as object), ...value } : value;
  }
  return merged;
}

function modelsOf(id: string, config: ProviderConfig, base: Provider | undefined): Model<Api>[] {
  const inherited = (base?.getModels() ?? []) as readonly object[] as readonly ModelFields[];
  const shared = { baseUrl: config.baseUrl, compat: config.compat };
  const models = new Map(inherited.map((model) => [model.id, overlay(model, shared)]));
  for (const added of config.models ?? []) {
    if ((added.type ?? "chat") !== "chat") continue;
    const { api, baseUrl } = inherited[0] ?? {};
    const model = overlay({ ...MODEL_DEFAULTS, name: added.id, api, baseUrl }, shared, { api: config.api }, added);
    models.set(added.id, { ...model, provider: id });
  }
  return [...models].map(([modelId, model]) =>
    overlay(model, config.modelOverrides?.[String(modelId)]),
  ) as object[] as Model<Api>[];
}

/** A stored key comes first, then the configured one, then the built-in provider's own ways. */
function authOf(id: string, config: ProviderConfig, base: Provider | undefined, env: Env): ApiKeyAuth {
  const inherited = base?.auth.apiKey;
  const { apiKey: template = base ? undefined : NO_KEY } = config;
  return {
    name: inherited?.name ?? `${config.name ?? id} API key`,
    login:
      inherited?.login ??
      (async (user) => ({ type: "api_key", key: await user.prompt({ type: "secret", message: `API key for ${id}` }) })),
    // Answers without running a "!" command, which may ask for a password.
    async check(input) {
      if (input.credential?.key || (template && (template.startsWith("!") || interpolate(template, env)))) {
        return { type: "api_key" };
      }
      return (await (inherited?.check ?? inherited?.resolve)?.(input)) && { type: "api_key" };
    },
    async resolve(input) {
      const key = input.credential?.key ?? (template && (await resolveValue(template, env, input.signal)));
      const credential = key ? { ...input.credential, type: "api_key" as const, key } : input.credential;
      const found = inherited ? await inherited.resolve({ ...input, credential }) : key && { auth: { apiKey: key } };
      if (!found) return undefined;
      const bearer =
        config.authHeader && found.auth.apiKey ? { Authorization: `Bearer ${found.auth.apiKey}` } : undefined;
      return {
        ...found,
        auth: { ...found.auth, headers: { ...(found.auth as { headers?: object }).headers, ...bearer } },
      };
    },
  };
}

/** The headers that the configuration adds to a request for one model. */
export function configuredHeaders(
  config: ProviderConfig,
  modelId: string,
  env: Env,
  signal: AbortSignal,
): Promise<Record<string, string>> {
  const own = config.models?.find((model) => model.id === modelId)?.headers;
  return resolveHeaders({ ...config.headers, ...own, ...config.modelOverrides?.[modelId]?.headers }, env, signal);
}

/** Makes a provider from its configuration, on top of the built-in one of the same id if there is one. */
export function configureProvider(id: string, config: ProviderConfig, base: Provider | undefined, env: Env): Provider {
  const models = modelsOf(id, config, base);
  // An extension may bring its own wire format.
  const custom = config.streamSimple as ProviderStreams["streamSimple"] | undefined;
  const inheritedFormats = new Set(base?.getModels().map((model) => model.api));
  const streamsFor = ({ api }: Model<Api>): Pick<ProviderStreams, "streamSimple"> | undefined => {
    if (custom) return { streamSimple: custom };
    return inheritedFormats.has(api) ? base : Object.hasOwn(WIRE_FORMATS, api) ? WIRE_FORMATS[api] : undefined;
  };
  for (const model of models) {
    const subject = `The model ${id}/${model.id}`;
    if (!custom && !base && !model.baseUrl) throw new HarnessError("invalid_config", `${subject} needs a baseUrl`);
    if (!streamsFor(model)) {
      throw new HarnessError(
        "invalid_config",
        `${subject} needs an api, one of ${Object.keys(WIRE_FORMATS).join(", ")}`,
      );
    }
  }
  const streamSimple: Provider["streamSimple"] = (model, context, options) =>
    (streamsFor(model) as ProviderStreams).streamSimple(model, context, options);

  return {
    id,
    name: config.name ?? base?.name ?? id,
    baseUrl: config.baseUrl ?? base?.baseUrl,
    headers: base?.headers,
    auth: { ...base?.auth, apiKey: authOf(id, config, base, env) },
    filterModels: base?.filterModels,
    getModels: () => models,
    streamSimple,
    stream: streamSimple as Provider["stream"],
  };
}
