import type { ExtensionHost } from "@pi-host/core";
import { expectOneOf } from "../config/expect-one-of.ts";
import { type Settings, THINKING_LEVELS } from "../config/settings.ts";
import type { SessionConfig, ThinkingLevel } from "../contract.ts";
import { HarnessError } from "../errors.ts";
import type { SessionLog } from "../log/session-log.ts";
import type { ChatModel } from "./model.ts";
import type { ModelRegistry } from "./registry.ts";
import { SCRIPTED_MODEL_ID } from "./scripted.ts";

const HOW_TO_SIGN_IN =
  "Run `pi-host login`, which also finds a local server, set a provider's key such as ANTHROPIC_API_KEY, or add a provider to models.json.";

export interface ModelChoiceParts {
  readonly models: ModelRegistry;
  readonly log: SessionLog;
  /** The model that the process was started with. */
  readonly flagModel?: string;
  readonly closing: AbortSignal;
  settings(): Pick<Settings, "model" | "thinkingLevel">;
  hooks(): Pick<ExtensionHost, "observe">;
  warn(text: string): void;
  /** Called after a change. It never rejects. */
  changed(): Promise<void>;
}

/** The session's model and thinking level. A choice made in the session is kept in its log, and comes first. */
export class ModelChoice {
  /** The model as last resolved. */
  current: ChatModel | undefined;
  readonly #parts: ModelChoiceParts;
  #toldOfLostModel = false;

  constructor(parts: ModelChoiceParts) {
    this.#parts = parts;
  }

  get thinkingLevel(): ThinkingLevel {
    const { log, settings } = this.#parts;
    const chosen = THINKING_LEVELS.find((level) => level === log.conversation.thinkingLevel);
    const wanted = chosen ?? settings().thinkingLevel;
    return this.current?.nearestThinkingLevel(wanted) ?? wanted;
  }

  /** The model, ready to be asked. Its files are read again first when it is not, as the user may just have signed in. */
  async require(): Promise<ChatModel> {
    const { models, changed } = this.#parts;
    if (this.current && (await models.hasCredentials(this.current))) return this.current;
    models.reload();
    const model = await this.resolve();
    if (!model) {
      const offer = `To try pi-host without one, select ${SCRIPTED_MODEL_ID}, which is not a language model.`;
      throw new HarnessError(
        "auth_required",
        `No model is configured.${models.whatIsLacking()} ${HOW_TO_SIGN_IN} ${offer}`,
      );
    }
    await this.#expectCredentials(model);
    await changed();
    return model;
  }

  /** Throws when the flag or the settings name a model that does not exist. */
  async resolve(): Promise<ChatModel | undefined> {
    const { log, models, flagModel, warn } = this.#parts;
    const { chosenModel, lastModel } = log.conversation;
    const configured = this.#parts.settings().model;
    const usable = async (id: string | undefined): Promise<ChatModel | undefined> => {
      const model = id === undefined ? undefined : await models.find(id).catch(() => undefined);
      return model && (await models.hasCredentials(model)) ? model : undefined;
    };
    this.current =
      (await usable(chosenModel)) ??
      (flagModel ? await models.find(flagModel) : undefined) ??
      (lastModel === SCRIPTED_MODEL_ID ? undefined : await usable(lastModel)) ??
      (configured ? await models.find(configured) : await models.starting());
    // The history must not go to another provider without a word.
    const own = chosenModel ?? (flagModel || lastModel === SCRIPTED_MODEL_ID ? undefined : lastModel);
    if (own && this.current && this.current.id !== own && !this.#toldOfLostModel) {
      this.#toldOfLostModel = true;
      warn(`This session's model ${own} is not available, so it uses ${this.current.id}.`);
    }
    return this.current;
  }

  /** Resolves the model again after a provider came or went. One that is now unknown fails the next prompt, by name. */
  async providersChanged(): Promise<void> {
    await this.resolve().catch(() => {
      this.current = undefined;
    });
    await this.#parts.changed();
  }

  /** The selectors for the model and the thinking level. */
  async selectors(): Promise<Pick<SessionConfig, "model" | "models" | "thinkingLevel" | "thinkingLevels">> {
    const model = this.current;
    const available = await this.#parts.models.available();
    const listed = model && !available.some(({ id }) => id === model.id) ? [model, ...available] : available;
    return {
      ...(model && { model: model.id }),
      models: listed.map(({ id, info }) => ({ id, name: `${info.name} (${info.provider})` })),
      thinkingLevel: this.thinkingLevel,
      thinkingLevels: (model?.thinkingLevels ?? THINKING_LEVELS).map((id) => ({
        id,
        name: id.replace(/^./, (first) => first.toUpperCase()),
      })),
    };
  }

  /** The model `PROVIDER/ID`. It throws when there is none, or it has no credentials. */
  async find(id: string): Promise<ChatModel> {
    const model = await this.#parts.models.find(id);
    await this.#expectCredentials(model);
    return model;
  }

  async setModel(id: string): Promise<void> {
    const { log, changed, closing, hooks } = this.#parts;
    const model = await this.find(id);
    const previous = this.current;
    log.append({ type: "model_change", provider: model.info.provider, modelId: model.info.id });
    this.current = model;
    await changed();
    if (previous?.id === model.id) return;
    await hooks().observe("model_select", { model: model.info, previousModel: previous?.info, source: "set" }, closing);
  }

  async setThinkingLevel(thinkingLevel: string): Promise<void> {
    const { log, changed, hooks } = this.#parts;
    expectOneOf("thinking level", thinkingLevel, THINKING_LEVELS);
    const previousLevel = this.thinkingLevel;
    log.append({ type: "thinking_level_change", thinkingLevel });
    const level = this.thinkingLevel;
    if (level !== previousLevel) void hooks().observe("thinking_level_select", { level, previousLevel });
    await changed();
  }

  async #expectCredentials(model: ChatModel): Promise<void> {
    const { models } = this.#parts;
    if (await models.hasCredentials(model)) return;
    const problem = `There are no credentials for ${model.id}.${models.whatIsLacking()}`;
    throw new HarnessError("auth_required", `${problem} ${HOW_TO_SIGN_IN}`);
  }
}
