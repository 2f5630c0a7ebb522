import { isAbsolute } from "node:path";
import { ProcessScope } from "@pi-host/core";
import { resolveHome, resolvePiHome, resolveTyped } from "./config/home.ts";
import { createProcessLog, processLogPath } from "./config/process-log.ts";
import { maskSecretVariables } from "./config/secret-variables.ts";
import { readSettings } from "./config/settings.ts";
import type { HarnessEnvironmentOptions, Setup } from "./config/setup.ts";
import { useProxy } from "./config/use-proxy.ts";
import type { LoginInteraction, LoginMethod, LoginProvider, SessionPage } from "./contract.ts";
import { discover } from "./discovery/discovery.ts";
import { HarnessError } from "./errors.ts";
import { installedCandidates } from "./extensions/installed.ts";
import { DEFAULT_HARNESS_LIMITS } from "./limits.ts";
import { forkSession } from "./log/fork.ts";
import { askForHandOver } from "./log/hand-over.ts";
import { SessionLog } from "./log/session-log.ts";
import { sessionPaths } from "./log/session-paths.ts";
import { deleteSession, listSessions } from "./log/stored-sessions.ts";
import { CredentialFile } from "./models/credential-file.ts";
import { login, loginProviders } from "./models/login.ts";
import { ModelRegistry } from "./models/registry.ts";
import { SCRIPTED_MODEL_ID } from "./models/scripted.ts";
import { checkedTitle } from "./session/title.ts";
import { ExtensionStore } from "./store/index.ts";

function orElse<Value>(read: () => Value, fallback: Value): Value {
  try {
    return read();
  } catch {
    return fallback;
  }
}

/** What the sessions of one process share, and what can be done without a session. Making one reads no file. */
export class HarnessEnvironment {
  readonly home: string;
  readonly scope: ProcessScope;
  /** The options, with their defaults filled in. */
  readonly setup: Setup;

  constructor(options: HarnessEnvironmentOptions = {}) {
    const { env = process.env, version = "0" } = options;
    this.home = options.home ? resolveTyped(options.home) : resolveHome(env);
    const log = createProcessLog(this.home, !!env.PI_HOST_DEBUG);
    this.scope = new ProcessScope({ log, logPath: processLogPath(this.home) });
    maskSecretVariables(env, this.scope);
    this.setup = { ...options, env, version, home: this.home, piHome: resolvePiHome(env), scope: this.scope };
  }

  /** The remote MCP transports that installed extensions declare. It reads manifests and imports nothing. */
  mcpTransports(): { http: boolean; sse: boolean } {
    // A broken file is reported when a session opens, where the user can see it.
    const settings = orElse(() => readSettings(this.home), undefined) ?? { extensionPaths: [] };
    const installed = this.setup.noExtensions
      ? []
      : orElse(() => installedCandidates(new ExtensionStore(this.home)), []);
    const found = orElse(() => discover(this.setup, settings, installed), []);
    const declared = found.flatMap(({ manifest, problem }) => (problem ? [] : (manifest?.mcpTransports ?? [])));
    return { http: declared.includes("http"), sse: declared.includes("sse") };
  }

  /** One page of the stored sessions and of Pi's threads, newest first. */
  async listSessions(query: { cwd?: string; cursor?: string } = {}): Promise<SessionPage> {
    if (query.cwd !== undefined && !isAbsolute(query.cwd)) {
      throw new HarnessError("invalid_request", `cwd must be an absolute path, not "${query.cwd}"`);
    }
    const configured = orElse(() => readSettings(this.home).limits, {});
    const { sessionsPerPage } = { ...DEFAULT_HARNESS_LIMITS, ...configured, ...this.setup.limits };
    return listSessions(this.setup, query, sessionsPerPage);
  }

  /**
   * Stores a copy of a session's conversation as a new session, and resolves to its id. For a session that you have
   * open, use `AgentHarness.fork`, which asks its extensions. `cwd` is the folder that the copy is listed under.
   */
  async forkSession(sessionId: string, { cwd }: { cwd?: string } = {}): Promise<string> {
    return forkSession(this.setup, sessionId, cwd);
  }

  /** Asks the process that has a session open to close it, which an editor's does when it is idle. Then try to open it. */
  async askForSession(sessionId: string): Promise<void> {
    await askForHandOver(sessionPaths(this.home, sessionId));
  }

  /** Names a session that is not open, and resolves to the title as it is stored. */
  async setSessionTitle(sessionId: string, title: string): Promise<string> {
    const name = checkedTitle(title, (text) => this.scope.redact(text));
    const log = SessionLog.load(this.home, this.setup.piHome, sessionId);
    try {
      log.append({ type: "session_info", name });
    } finally {
      log.close();
    }
    return name;
  }

  /** Deletes a session that is not open. */
  async deleteSession(sessionId: string): Promise<void> {
    deleteSession(this.setup, sessionId);
  }

  /** The ids of the providers that have a model and its credentials. Those that extensions add are not among them. */
  async usableProviders(): Promise<string[]> {
    await useProxy(this.setup);
    const models = (await new ModelRegistry(this.setup).available()).filter(({ id }) => id !== SCRIPTED_MODEL_ID);
    return [...new Set(models.map(({ info }) => info.provider))];
  }

  /** With `findsServers` it also looks for model servers on this machine, and lists those first. */
  async loginProviders({ findsServers = false }: { findsServers?: boolean } = {}): Promise<LoginProvider[]> {
    return loginProviders(new ModelRegistry(this.setup), findsServers ? this.setup.env : undefined);
  }

  /** Runs a provider's sign-in and stores the credential in `auth.json`. */
  async login(providerId: string, method: LoginMethod, interaction: LoginInteraction): Promise<void> {
    await useProxy(this.setup);
    await login(new ModelRegistry(this.setup), providerId, method, interaction, this.setup.env);
  }

  logout(providerId: string): Promise<void> {
    return new CredentialFile(this.home).delete(providerId);
  }
}
