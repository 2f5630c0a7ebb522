import { join } from "node:path";
import type { Credential, CredentialInfo, CredentialStore } from "@earendil-works/pi-ai";
import * as z from "zod";
import { checkConfig, readJsonFile } from "../config/json-file.ts";
import { updatePrivateFile } from "../config/private-file.ts";

const schema = z.object({
  version: z.literal(1, "this pi-host reads version 1; a higher one needs an upgrade"),
  deviceId: z.uuid().optional(),
  providers: z.record(z.string(), z.looseObject({ type: z.enum(["api_key", "oauth"]) })),
});

/** `auth.json`. pi-ai refreshes a token inside `modify`, so its lock also makes that one refresh across processes. */
export class CredentialFile implements CredentialStore {
  readonly #path: string;
  #deviceId?: string;

  constructor(home: string) {
    this.#path = join(home, "auth.json");
  }

  /** Names this installation to a sign-in that asks for it. A new one is stored with the next credential. */
  deviceId(): string {
    this.#load();
    this.#deviceId ??= crypto.randomUUID();
    return this.#deviceId;
  }

  async read(providerId: string): Promise<Credential | undefined> {
    return this.#load().get(providerId);
  }

  async list(): Promise<CredentialInfo[]> {
    return [...this.#load()].map(([providerId, { type }]) => ({ providerId, type }));
  }

  /** The servers that `pi-host login` was given, as providers. A broken file is reported by whoever needs a key. */
  servers(): Record<string, { baseUrl: string }> {
    try {
      const addresses = [...this.#load()].map(([id, stored]) => [
        id,
        stored.type === "api_key" && stored.env?.BASE_URL,
      ]);
      return Object.fromEntries(addresses.flatMap(([id, baseUrl]) => (baseUrl ? [[id, { baseUrl }]] : [])));
    } catch {
      return {};
    }
  }

  async modify(
    providerId: string,
    change: (current: Credential | undefined) => Promise<Credential | undefined>,
  ): Promise<Credential | undefined> {
    let result: Credential | undefined;
    await updatePrivateFile(this.#path, async () => {
      const all = this.#load();
      const changed = await change(all.get(providerId));
      result = changed ?? all.get(providerId);
      return changed && this.#toContent(all.set(providerId, changed));
    });
    return result;
  }

  delete(providerId: string): Promise<void> {
    return updatePrivateFile(this.#path, async () => {
      const all = this.#load();
      return all.delete(providerId) ? this.#toContent(all) : undefined;
    });
  }

  #load(): Map<string, Credential> {
    const content = readJsonFile(this.#path);
    const stored = content === undefined ? undefined : checkConfig(schema, content, this.#path);
    this.#deviceId = stored?.deviceId ?? this.#deviceId;
    return new Map(Object.entries((stored?.providers ?? {}) as Record<string, Credential>));
  }

  #toContent(credentials: ReadonlyMap<string, Credential>): object {
    return { version: 1, deviceId: this.#deviceId, providers: Object.fromEntries(credentials) };
  }
}
