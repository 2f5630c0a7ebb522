import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Api, Model, Models, MutableModels, Provider } from "@earendil-works/pi-ai";
import { createModels } from "@earendil-works/pi-ai/models";
import { type Disposer, errorMessage, oneLine, type ProcessScope } from "@pi-host/core";
import { type Env, resolveTyped } from "../config/home.ts";
import { HarnessError } from "../errors.ts";
import { loadCatalogue, mayHoldCredentials, STARTING_MODELS } from "./catalogue.ts";
import { interpolate } from "./config-value.ts";
import { configuredHeaders, configureProvider, standsAlone } from "./configured-provider.ts";
import { CredentialFile } from "./credential-file.ts";
import { ChatModel } from "./model.ts";
import { checkProviderConfig, type ProviderConfig, readModelsFile } from "./models-file.ts";
import { SCRIPTED_MODEL_ID, scriptedProvider } from "./scripted.ts";

/** Shorter keys are the stand-ins of local endpoints, such as `none`; hiding those would garble messages. */
const MIN_KEY_LENGTH = 12;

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
  readonly credentials: CredentialFile;
  readonly #sources: ModelSources;
  readonly #models: MutableModels;
  #fromFiles: ReadonlyMap<string, ProviderConfig> = new Map();
  readonly #fromExtensions = new Map<string, ProviderConfig | Provider>();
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

  /** Reads `models.json` again. */
  reload(): void {
    const { home, piHome } = this.#sources;
    const ours = readModelsFile(join(home, "models.json"));
    const use = (theirs: Record<string, ProviderConfig>): void => {
      // Ours come first in the list, and win a clash.
      this.#fromFiles = new Map(Object.entries({ ...ours, ...theirs, ...ours }));
      this.#install();
    };
    try {
      use(readModelsFile(join(piHome, "models.json")));
    } catch (error) {
      use({});
      this.warning = `Pi's models are left out. ${errorMessage(error)}`;
    }
  }

  /** pi-ai's own collection, for signing in and for Pi's extensions. */
  get native(): Models {
    return this.#models;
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
    this.reload();
  }

  /** The models that have credentials: the user's own first, and the scripted one last. */
  async available(): Promise<ChatModel[]> {
    const signedIn = await this.credentials.list();
    if (signedIn.length > 0 || mayHoldCredentials(this.#sources.env) || this.#needsCatalogue())
      await this.includeCatalogue();
    const lists = await Promise.all(
      // One provider whose check fails must not hide the others.
      this.#models.getProviders().map(({ id }) => this.#models.getAvailable(id).catch(() => [])),
    );
    return lists.flat().map((model) => this.#wrap(model));
  }

  /** The model for a user who has chosen none. Never the scripted one. */
  async starting(): Promise<ChatModel | undefined> {
    const models = (await this.available()).filter((model) => model.id !== SCRIPTED_MODEL_ID);
    const own = models.find(({ info }) => this.#configOf(info.provider)?.models?.some(({ id }) => id === info.id));
    return own ?? STARTING_MODELS.flatMap((id) => models.find((model) => model.id === id) ?? [])[0] ?? models[0];
  }

  /** The model `PROVIDER/ID`, with or without credentials. Letter case counts only where it tells two apart. */
  async find(fullId: string): Promise<ChatModel> {
    const lookUp = (): Model<Api> | undefined => {
      const [provider = "", ...rest] = fullId.split("/");
      const folded = fullId.toLowerCase();
      return (
        this.#models.getModel(provider, rest.join("/")) ??
        this.#models.getModels().find((model) => `${model.provider}/${model.id}`.toLowerCase() === folded)
      );
    };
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

  /** Says which providers lack only a variable, or nothing when none does. */
  unsetKeys(): string {
    const lacking = [...this.#fromFiles].flatMap(([id, { apiKey = "" }]) =>
      apiKey.startsWith("!") || interpolate(apiKey, this.#sources.env) !== undefined ? [] : id,
    );
    return lacking.length > 0
      ? ` The apiKey of ${lacking.join(", ")} in models.json names a variable that is not set.`
      : "";
  }

  async hasCredentials({ info }: ChatModel): Promise<boolean> {
    return (await this.#models.checkAuth(info.provider)) !== undefined;
  }

  #configOf(id: string): ProviderConfig | undefined {
    const entry = this.#fromExtensions.get(id) ?? this.#fromFiles.get(id);
    return entry && !("getModels" in entry) ? entry : undefined;
  }

  #configuredIds(): string[] {
    return [...new Set([...this.#fromFiles.keys(), ...this.#fromExtensions.keys()])];
  }

  #needsCatalogue(): boolean {
    return this.#configuredIds().some((id) => {
      const config = this.#configOf(id);
      return config !== undefined && !standsAlone(config);
    });
  }

  #install(): void {
    const providers = new Map<string, Provider>();
    for (const id of this.#configuredIds()) {
      const config = this.#configOf(id);
      if (!config) providers.set(id, this.#fromExtensions.get(id) as Provider);
      else if (this.#catalogue || standsAlone(config)) {
        providers.set(id, configureProvider(id, config, this.#catalogue?.get(id), this.#sources.env));
      }
    }
    for (const provider of [...(this.#catalogue?.values() ?? []), scriptedProvider]) {
      if (!providers.has(provider.id)) providers.set(provider.id, provider);
    }
    this.#models.clearProviders();
    for (const provider of providers.values()) this.#models.setProvider(this.#hidingSecrets(provider));
  }

  /** Providers quote a rejected key in their errors, so each one that is sent becomes a known secret. */
  #hidingSecrets(provider: Provider): Provider {
    const streamSimple: Provider["streamSimple"] = (model, context, options) => {
      const headers = Object.entries(options?.headers ?? {}).filter(([name]) => /auth|key|token|secret/i.test(name));
      for (const secret of [options?.apiKey, ...headers.map(([, value]) => value?.replace(/^Bearer /i, ""))]) {
        if (secret && secret.length >= MIN_KEY_LENGTH) this.#sources.scope.addSecret(secret);
      }
      return provider.streamSimple(model, context, options);
    };
    return Object.create(provider, { streamSimple: { value: streamSimple } });
  }

  #wrap(model: Model<Api>): ChatModel {
    return new ChatModel(model, this.#models, (signal) =>
      configuredHeaders(this.#configOf(model.provider) ?? {}, model.id, this.#sources.env, signal),
    );
  }
}
