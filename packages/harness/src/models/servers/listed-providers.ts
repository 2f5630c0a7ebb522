import { oneLine } from "@pi-host/core";
import { BUILT_IN_PROVIDERS } from "../catalogue.ts";
import type { ProviderConfig } from "../models-file.ts";
import { describeCause } from "../wire/failure.ts";
import type { Access } from "./ask-server.ts";

const LISTING_MS = 3_000;

type HeadersFor = () => Promise<Access["headers"]>;

/** A provider that names a server and no models has those that the server lists. */
export function needsListing(id: string, config: ProviderConfig): boolean {
  return !BUILT_IN_PROVIDERS.has(id) && !!config.baseUrl && !config.models?.length && !config.streamSimple;
}

/** What the servers of such providers have listed. */
export class ListedProviders {
  readonly #asked = new Map<string, Promise<void>>();
  readonly #answers = new Map<string, ProviderConfig>();
  readonly #silent = new Map<string, string>();
  /** Models that were named while their server was silent. A request then says what is wrong, or waits for it. */
  readonly #assumed = new Map<string, Set<string>>();

  /** Asks once, until `forget`. It never rejects. */
  ask(id: string, config: ProviderConfig, headers: HeadersFor): Promise<void> {
    const asking = this.#asked.get(id) ?? this.#list(id, config, headers);
    this.#asked.set(id, asking);
    return asking;
  }

  forget(): void {
    this.#asked.clear();
  }

  /** Whether the model is taken on trust, as its server did not answer. */
  assume(id: string, modelId: string): boolean {
    if (!this.#silent.has(id) || modelId === "") return false;
    this.#assumed.set(id, (this.#assumed.get(id) ?? new Set<string>()).add(modelId));
    return true;
  }

  /** The configuration, with the server's models. */
  complete(id: string, config: ProviderConfig): ProviderConfig {
    const assumed = [...(this.#assumed.get(id) ?? [])].map((modelId) => ({ id: modelId }));
    return { api: "openai-completions", ...config, models: assumed, ...this.#answers.get(id) };
  }

  /** A sentence for each server that did not answer. */
  get problems(): string[] {
    return [...this.#silent].map(([id, cause]) => `The server of ${id} did not list its models: ${cause}.`);
  }

  async #list(id: string, config: ProviderConfig, headers: HeadersFor): Promise<void> {
    try {
      const { listModels } = await import("./listing.ts");
      const access = { headers: await headers(), signal: AbortSignal.timeout(LISTING_MS) };
      const { kind, baseUrl, models } = await listModels(config.baseUrl ?? "", access);
      const speaksOpenAi = config.api?.startsWith("openai") ?? true;
      this.#answers.set(id, { models, server: kind, ...(speaksOpenAi && { baseUrl }) });
      this.#silent.delete(id);
    } catch (error) {
      this.#silent.set(id, oneLine(describeCause(error), 200).replace(/\.$/, ""));
    }
  }
}
