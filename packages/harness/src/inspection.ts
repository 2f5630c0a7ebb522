import { EventEmitter } from "node:events";
import { join } from "node:path";
import { type ExtensionInfo, errorMessage, type Notice } from "@pi-host/core";
import { readSettings, type Settings } from "./config/settings.ts";
import type { Setup } from "./config/setup.ts";
import type { HarnessEnvironment } from "./environment.ts";
import { SessionLog } from "./log/session-log.ts";
import { deleteSession } from "./log/stored-sessions.ts";
import { CredentialFile } from "./models/credential-file.ts";
import { askOnce, describeModels, findCredential, type ModelFacts } from "./models/facts.ts";
import { ModelRegistry } from "./models/registry.ts";
import { Session, type SessionRequest } from "./session/session.ts";
import { ExtensionStore } from "./store/index.ts";
import { readTrusted } from "./trust/trust-file.ts";

export type { ModelFacts };

/** Reads each of the home folder's files as a session would, so that one fault does not hide the next. */
export async function readHomeFiles(environment: HarnessEnvironment): Promise<{ path: string; problem?: string }[]> {
  const { setup } = environment;
  const { home } = setup;
  const readers: Record<string, () => unknown> = {
    "settings.json": () => readSettings(home),
    "models.json": () => new ModelRegistry(setup).includeCatalogue(),
    "auth.json": () => new CredentialFile(home).list(),
    "trust.json": () => readTrusted(home),
    "store/index.json": () => new ExtensionStore(home).list(),
  };
  return Promise.all(
    Object.entries(readers).map(async ([name, read]) => {
      const path = join(home, name);
      try {
        await read();
        return { path };
      } catch (error) {
        return { path, problem: errorMessage(error) };
      }
    }),
  );
}

/**
 * A real session that is only looked at, for `pi-host doctor` and `pi-host models`. It has no client, so it asks
 * nothing and trusts nothing new. It is deleted when it closes.
 */
export class Inspection {
  readonly notices: Notice[] = [];
  readonly #setup: Setup;
  readonly #session: Session;

  constructor(
    environment: HarnessEnvironment,
    { clientServers = [], leftOut }: Partial<Pick<SessionRequest, "clientServers"> & Pick<Setup, "leftOut">> = {},
  ) {
    const setup = { ...environment.setup, leftOut };
    const [id, cwd] = [crypto.randomUUID(), process.cwd()];
    let log: SessionLog | undefined;
    this.#setup = setup;
    try {
      this.#session = new Session({
        setup,
        id,
        cwd,
        clientServers,
        additionalDirectories: [],
        client: {},
        events: new EventEmitter().on("notice", (notice: Notice) => this.notices.push(notice)),
        instructions: {},
        isNew: true,
        openLog() {
          log = SessionLog.create(setup.home, id, cwd);
          return log;
        },
      });
    } catch (error) {
      log?.close();
      if (log) deleteSession(setup, id);
      throw error;
    }
  }

  async start(): Promise<void> {
    await this.#session.open();
    await this.#session.start();
    // A trusted project's extension may have brought the model.
    await this.#session.model.providersChanged();
  }

  get settings(): Settings {
    return this.#session.settings;
  }

  get extensions(): readonly ExtensionInfo[] {
    return this.#session.extensions.host.extensions;
  }

  /** The guards that are not in force, each of which stops an unattended run's calls. */
  get missingGuards(): readonly string[] {
    return this.#session.missingGuards.open;
  }

  /** Those that have credentials, or with `all` every known one. */
  models({ all }: { all?: boolean }): Promise<ModelFacts[]> {
    const { model, models } = this.#session;
    return describeModels(models, { all, chosen: model.current?.id });
  }

  /** The model that a prompt would get, and where its credential is from. It throws what that prompt would. */
  async findModel(signal: AbortSignal): Promise<{ id: string; credential?: string; warning?: string }> {
    const model = await this.#session.model.require();
    const credential = await findCredential(this.#session.models, model, this.#setup.scope, signal);
    await model.measureWindow(signal);
    return { id: model.id, credential, warning: model.smallWindowWarning };
  }

  /** Sends the model one short request, and throws when it fails. */
  async askModel(signal: AbortSignal): Promise<void> {
    const { id, limits, model } = this.#session;
    await askOnce(await model.require(), { sessionId: id, silenceMs: limits.modelSilenceMs, signal });
  }

  async close(): Promise<void> {
    const session = this.#session;
    try {
      await session.close("quit");
    } finally {
      session.log.close();
      deleteSession(this.#setup, session.id);
    }
  }
}
