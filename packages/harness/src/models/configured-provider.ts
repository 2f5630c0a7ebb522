import type { Api, ApiKeyAuth, Model, Provider, ProviderStreams } from "@earendil-works/pi-ai";
import { isRecord } from "@pi-host/support/json";
import type { Env } from "../config/home.ts";
import { HarnessError } from "../errors.ts";
import { BUILT_IN_PROVIDERS } from "./catalogue.ts";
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
export const NO_KEY = "none";

function isSelfContained({ api, baseUrl, models }: ProviderConfig): boolean {
  if (!models?.length) return models !== undefined && !!api && !!baseUrl;
  return models.every((model) => (model.api ?? api) && (model.baseUrl ?? baseUrl));
}

/** Whether the provider can be made without the built-in catalogue, which is slow to import. */
export function standsAlone(id: string, config: ProviderConfig): boolean {
  return !BUILT_IN_PROVIDERS.has(id) && isSelfContained(config);
}

/** Later layers win, and objects merge by field. */
export function overlay<Fields extends ModelFields>(first: Fields, ...layers: (ModelFields | undefined)[]): Fields {
  const merged: Record<string, unknown> = { ...first };
  for (const [key, value] of layers.flatMap((layer) => Object.entries(layer ?? {}))) {
    const earlier = merged[key];
    if (value !== undefined) merged[key] = isRecord(earlier) && isRecord(value) ? overlay(earlier, value) : value;
  }
  return merged as Fields;
}

/** Configured headers stay off the model, because they are resolved at each request. */
const withoutHeaders = (fields: ModelFields | undefined): ModelFields => ({ ...fields, headers: undefined });

/** The model from which an added one takes the `api` and `baseUrl` that it lacks, chosen as Pi does. */
function nearest(models: readonly ModelFields[], id: string, api: string | undefined): ModelFields {
  const using = (wanted: string | undefined) => models.find((model) => model.api === wanted);
  return models.find((model) => model.id === id) ?? using(api) ?? using("openai-completions") ?? models[0] ?? {};
}

function modelsOf(id: string, config: ProviderConfig, base: Provider | undefined): Model<Api>[] {
  const inherited = (base?.getModels() ?? []) as readonly object[] as readonly ModelFields[];
  const shared = { baseUrl: config.baseUrl, compat: config.compat };
  const models = new Map(inherited.map((model) => [model.id, overlay(model, shared)]));
  for (const added of config.models ?? []) {
    if ((added.type ?? "chat") !== "chat") continue;
    const { api, baseUrl } = nearest([...models.values()], added.id, added.api ?? config.api);
    // Responses takes a tool for strict unless told otherwise, and then makes every argument required.
    const compat = (added.api ?? config.api ?? api) === "openai-responses" ? { supportsStrictMode: true } : undefined;
    const defaults = { ...MODEL_DEFAULTS, name: added.id, api, baseUrl, compat };
    models.set(added.id, overlay(defaults, shared, { api: config.api }, withoutHeaders(added), { provider: id }));
  }
  return [...models].map(([modelId, model]) =>
    overlay(model, withoutHeaders(config.modelOverrides?.[String(modelId)])),
  ) as object[] as Model<Api>[];
}

/**
 * A stored key comes first, then the configured one. The built-in provider's own ways count only when none is
 * configured, so that its real key does not go to a gateway whose variable is unset.
 */
function authOf(id: string, config: ProviderConfig, base: Provider | undefined, env: Env): ApiKeyAuth {
  const inherited = base?.auth.apiKey;
  const { apiKey: template } = config;
  const mayBeKeyless = !template && (!base || isSelfContained(config));
  const resolveKey: ApiKeyAuth["resolve"] = async (input) => {
    const stored = input.credential?.key;
    const key = stored ?? (template && (await resolveValue(template, env, input.signal)));
    if (template && !key) return undefined;
    const credential = key ? { ...input.credential, type: "api_key" as const, key } : input.credential;
    const found = inherited ? await inherited.resolve({ ...input, credential }) : key && { auth: { apiKey: key } };
    if (!found) return mayBeKeyless ? { auth: { apiKey: NO_KEY } } : undefined;
    return key && !stored ? { ...found, source: `the apiKey of ${id} in models.json` } : found;
  };
  return {
    name: inherited?.name ?? `${config.name ?? id} API key`,
    login:
      inherited?.login ??
      (async (user) => ({ type: "api_key", key: await user.prompt({ type: "secret", message: `API key for ${id}` }) })),
    // Answers without running a "!" command, which may ask for a password.
    async check(input) {
      if (input.credential?.key || mayBeKeyless) return { type: "api_key" };
      const found = template
        ? template.startsWith("!") || interpolate(template, env)
        : await (inherited?.check ?? inherited?.resolve)?.(input);
      return found ? { type: "api_key" } : undefined;
    },
    async resolve(input) {
      const found = await resolveKey(input);
      const key = found?.auth.apiKey?.trim();
      if (!found || !key || !config.authHeader) return found;
      return { ...found, auth: { ...found.auth, headers: { ...found.auth.headers, Authorization: `Bearer ${key}` } } };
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
  return resolveHeaders({ ...config.headers, ...config.modelOverrides?.[modelId]?.headers, ...own }, env, signal);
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
  const takesOnlyOAuth = base?.auth.oauth && !base.auth.apiKey && !config.apiKey;

  return {
    id,
    name: config.name ?? base?.name ?? id,
    baseUrl: config.baseUrl ?? base?.baseUrl,
    headers: base?.headers,
    auth: takesOnlyOAuth ? base.auth : { ...base?.auth, apiKey: authOf(id, config, base, env) },
    filterModels: base?.filterModels,
    getModels: () => models,
    streamSimple,
    stream: streamSimple as Provider["stream"],
  };
}
