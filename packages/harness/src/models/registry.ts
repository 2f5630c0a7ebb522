import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Api, Model, Models, MutableModels, Provider } from "@earendil-works/pi-ai";
import { createModels } from "@earendil-works/pi-ai/models";
import { type Disposer, errorMessage, oneLine, type ProcessScope } from "@pi-host/core";
import { type Env, resolveTyped } from "../config/home.ts";
import { HarnessError } from "../errors.ts";
import { BUILT_IN_PROVIDERS, loadCatalogue, mayHoldCredentials, STARTING_MODELS } from "./catalogue.ts";
import { interpolate } from "./config-value.ts";
import { configuredHeaders, configureProvider, NO_KEY, overlay, standsAlone } from "./configured-provider.ts";
import { ContextWindow } from "./context-window.ts";
import { CredentialFile } from "./credential-file.ts";
import { Habits } from "./habits.ts";
import { guardKeys, rememberSecrets } from "./keys.ts";
import { ChatModel } from "./model.ts";
import { checkProviderConfig, type ProviderConfig, readModelsFile } from "./models-file.ts";
import { SCRIPTED_MODEL_ID, scriptedProvider } from "./scripted.ts";
import { ListedProviders, needsListing } from "./servers/listed-providers.ts";

export interface ModelSources {
  readonly home: string;
  readonly piHome: string;
  readonly env: Env;
  readonly version: string;
  readonly scope: ProcessScope;
}

/** The models of one session: those of `models.json` and of its extensions, the catalogue's, and the scripted one. */
export class ModelRegistry {
  /** Why Pi's `models.json` was left out, if it was. A fault in our own is an error. */
  warning?: string;
  /** What `available` last gave, for a caller that must answer at once. */
  lastAvailable: ChatModel[] = [];
  readonly credentials: CredentialFile;
  readonly #sources: ModelSources;
  readonly #models: MutableModels;
  #fromFiles: ReadonlyMap<string, ProviderConfig> = new Map();
  readonly #fromExtensions = new Map<string, ProviderConfig | Provider>();
  /** What has been learnt of a window holds until the model's entry gives another size. */
  readonly #windows = new Map<string, ContextWindow>();
  readonly #habits = new Map<string, Habits>();
  readonly #listed = new ListedProviders();
  #catalogue?: ReadonlyMap<string, Provider>;

  constructor(sources: ModelSources) {
    const { home, env, version } = sources;
    this.#sources = sources;
    this.credentials = new CredentialFile(home);
    this.#models = createModels({
      credentials: this.credentials,
      identity: { userAgent: { custom: `pi-host/${version}` }, attribution: null, version },
      authContext: {
        env: async (name) => env[name]?.trim() || undefined,
        fileExists: async (path) => existsSync(resolveTyped(path)),
      },
    });
    this.reload();
  }

  /** Reads `models.json` and the sign-ins again, and will ask the servers again. */
  reload(): void {
    this.#listed.forget();
    this.#read();
  }

  #read(): void {
    const { home, piHome } = this.#sources;
    const written = readModelsFile(join(home, "models.json"));
    const ours = { ...written };
    for (const [id, server] of Object.entries(this.credentials.servers())) ours[id] = { ...server, ...written[id] };
    // Ours come first in the list, and win a clash.
    this.#fromFiles = new Map(Object.entries({ ...ours, ...this.#usableOfPi(join(piHome, "models.json")), ...ours }));
    this.#install();
  }

  /** pi-ai's own collection, for signing in and for Pi's extensions. */
  get native(): Models {
    return this.#models;
  }

  /** The headers that `models.json` or an extension gives a model. */
  headersFor(
    { provider, id }: Model<Api>,
    signal: AbortSignal = new AbortController().signal,
  ): Promise<Record<string, string>> {
    return configuredHeaders(this.#configOf(provider) ?? {}, id, this.#sources.env, signal);
  }

  /** Adds an extension's provider: a configuration as in `models.json`, or a whole pi-ai provider. */
  register(id: string, provider: unknown): Disposer {
    const whole = typeof (provider as Partial<Provider> | undefined)?.getModels === "function";
    const entry = whole ? (provider as Provider) : checkProviderConfig(provider, `The provider ${id}`);
    const remove: Disposer = () => {
      if (this.#fromExtensions.get(id) === entry && this.#fromExtensions.delete(id)) this.#install();
    };
    this.#fromExtensions.set(id, entry);
    try {
      this.#install();
    } catch (error) {
      remove();
      throw error;
    }
    return remove;
  }

  async includeCatalogue(): Promise<void> {
    if (this.#catalogue) return;
    this.#catalogue = await loadCatalogue();
    this.#read();
  }

  /** The models that have credentials: the user's own first, and the scripted one last. */
  async available(): Promise<ChatModel[]> {
    const isSignedIn = (await this.credentials.list()).some(({ providerId }) => BUILT_IN_PROVIDERS.has(providerId));
    if (isSignedIn || mayHoldCredentials(this.#sources.env) || this.#needsCatalogue()) await this.includeCatalogue();
    await this.#askServers(this.#configuredIds());
    const lists = await Promise.all(
      // One provider whose check fails must not hide the others.
      this.#models.getProviders().map(({ id }) => this.#models.getAvailable(id).catch(() => [])),
    );
    this.lastAvailable = lists.flat().map((model) => this.#wrap(model));
    return this.lastAvailable;
  }

  /** Every known model, with or without credentials. */
  async all(): Promise<ChatModel[]> {
    await Promise.all([this.includeCatalogue(), this.#askServers(this.#configuredIds())]);
    return this.#models.getModels().map((model) => this.#wrap(model));
  }

  /** The model for a user who has chosen none. Never the scripted one. */
  async starting(): Promise<ChatModel | undefined> {
    const models = (await this.available()).filter((model) => model.id !== SCRIPTED_MODEL_ID);
    const own = models.find(({ info }) => this.#configOf(info.provider)?.models?.some(({ id }) => id === info.id));
    // Whoever runs a server of their own does not want the code sent elsewhere when that is down.
    if (own || this.#listed.problems.length > 0) return own;
    return STARTING_MODELS.flatMap((id) => models.find((model) => model.id === id) ?? [])[0] ?? models[0];
  }

  /** The model `PROVIDER/ID`, with or without credentials. Letter case counts only where it tells two apart. */
  async find(fullId: string): Promise<ChatModel> {
    const [provider = "", ...rest] = fullId.split("/");
    const lookUp = (): Model<Api> | undefined => {
      const folded = fullId.toLowerCase();
      return (
        this.#models.getModel(provider, rest.join("/")) ??
        // ollama's name for a model that was given no tag.
        this.#models.getModel(provider, `${rest.join("/")}:latest`) ??
        this.#models.getModels().find((model) => `${model.provider}/${model.id}`.toLowerCase() === folded)
      );
    };
    await this.#askServers([provider]);
    if (!lookUp() && this.#listed.assume(provider, rest.join("/"))) this.#install();
    if (!lookUp()) await this.includeCatalogue();
    const model = lookUp();
    if (model) return this.#wrap(model);
    const offer = (await this.available())
      .slice(0, 8)
      .map(({ id }) => (id === SCRIPTED_MODEL_ID ? `${id} (not a language model)` : id));
    throw new HarnessError(
      "unknown_model",
      `There is no model "${oneLine(fullId, 100)}". Use PROVIDER/ID, such as ${offer.join(", ")}`,
    );
  }

  /** Says which providers lack only a variable or their server, each after a space. */
  whatIsLacking(): string {
    const lacking = [...this.#fromFiles].flatMap(([id, { apiKey = "" }]) =>
      apiKey.startsWith("!") || interpolate(apiKey, this.#sources.env) !== undefined ? [] : id,
    );
    const problems = this.#listed.problems.map((problem) => this.#sources.scope.redact(problem));
    if (lacking.length > 0) {
      problems.push(`The apiKey of ${lacking.join(", ")} in models.json names a variable that is not set.`);
    }
    return problems.map((problem) => ` ${problem}`).join("");
  }

  async hasCredentials({ info }: ChatModel): Promise<boolean> {
    return (await this.#models.checkAuth(info.provider)) !== undefined;
  }

  /** As in Pi, a provider that cannot be made does not take the file's others with it. */
  #usableOfPi(path: string): Record<string, ProviderConfig> {
    const attempt = <Value>(what: string, read: () => Value): Value | undefined => {
      try {
        return read();
      } catch (error) {
        this.warning = `${what} left out. ${errorMessage(error)}`;
        return undefined;
      }
    };
    const configs = Object.entries(attempt("Pi's models are", () => readModelsFile(path)) ?? {});
    return Object.fromEntries(
      configs.filter(([id, config]) => attempt(`Pi's provider ${id} is`, () => this.#configure(id, config) ?? true)),
    );
  }

  /** Nothing until the catalogue is there, if the provider builds on it. */
  #configure(id: string, config: ProviderConfig): Provider | undefined {
    if (!this.#catalogue && !standsAlone(id, config)) return undefined;
    return configureProvider(id, config, this.#catalogue?.get(id), this.#sources.env);
  }

  async #askServers(ids: readonly string[]): Promise<void> {
    const asked = ids.flatMap((id) => {
      const config = this.#givenConfigOf(id);
      return config && needsListing(id, config)
        ? this.#listed.ask(id, config, () => this.#listingHeaders(id, config))
        : [];
    });
    if (asked.length === 0) return;
    await Promise.all(asked);
    this.#install();
  }

  async #listingHeaders(id: string, config: ProviderConfig): Promise<Record<string, string>> {
    const { env, scope } = this.#sources;
    const signal = new AbortController().signal;
    const apiKey = (await this.#models.getAuth(id, { signal }))?.auth.apiKey;
    const headers = await configuredHeaders(config, "", env, signal);
    rememberSecrets({ apiKey, headers }, scope);
    if (!apiKey || apiKey === NO_KEY) return headers;
    if (config.api !== "anthropic-messages") return { authorization: `Bearer ${apiKey}`, ...headers };
    return { "x-api-key": apiKey, "anthropic-version": "2023-06-01", ...headers };
  }

  #configOf(id: string): ProviderConfig | undefined {
    const config = this.#givenConfigOf(id);
    return config && needsListing(id, config) ? this.#listed.complete(id, config) : config;
  }

  /** An extension's configuration lies on top of the file's, but the user's `modelOverrides` have the last word. */
  #givenConfigOf(id: string): ProviderConfig | undefined {
    const fromFile = this.#fromFiles.get(id);
    const entry = this.#fromExtensions.get(id);
    if (!entry) return fromFile;
    if ("getModels" in entry) return undefined;
    return fromFile ? overlay(fromFile, entry, { modelOverrides: fromFile.modelOverrides }) : entry;
  }

  #configuredIds(): string[] {
    return [...new Set([...this.#fromFiles.keys(), ...this.#fromExtensions.keys()])];
  }

  #needsCatalogue(): boolean {
    return this.#configuredIds().some((id) => {
      const config = this.#configOf(id);
      return config !== undefined && !standsAlone(id, config);
    });
  }

  #install(): void {
    const providers = new Map<string, Provider>();
    for (const id of this.#configuredIds()) {
      const config = this.#configOf(id);
      const provider = config ? this.#configure(id, config) : (this.#fromExtensions.get(id) as Provider);
      if (provider) providers.set(id, provider);
    }
    for (const provider of [...(this.#catalogue?.values() ?? []), scriptedProvider]) {
      if (!providers.has(provider.id)) providers.set(provider.id, provider);
    }
    this.#models.clearProviders();
    for (const provider of providers.values()) this.#models.setProvider(guardKeys(provider, this.#sources.scope));
  }

  #windowOf({ provider, id, contextWindow }: Model<Api>): ContextWindow {
    const config = this.#configOf(provider);
    const entry = config?.models?.find((model) => model.id === id);
    const given = this.#givenConfigOf(provider);
    let source: ConstructorParameters<typeof ContextWindow>[1] = "entry";
    if (entry && !config?.modelOverrides?.[id]?.contextWindow) {
      if (!entry.contextWindow) source = "default";
      else if (given && needsListing(provider, given)) source = "server";
    }
    const key = `${provider}/${id} ${source} ${contextWindow}`;
    const window = this.#windows.get(key) ?? new ContextWindow(contextWindow, source);
    this.#windows.set(key, window);
    return window;
  }

  #wrap(model: Model<Api>): ChatModel {
    const key = `${model.provider}/${model.id} ${model.baseUrl}`;
    const habits = this.#habits.get(key) ?? new Habits();
    this.#habits.set(key, habits);
    habits.server ??= this.#configOf(model.provider)?.server;
    const headers = (signal: AbortSignal) => this.headersFor(model, signal);
    return new ChatModel(model, { window: this.#windowOf(model), habits, models: this.#models, headers });
  }
}
