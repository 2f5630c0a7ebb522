import { join } from "node:path";
import type { AgentSession, ExtensionRunner, ToolDefinition } from "@earendil-works/pi-coding-agent";
import { errorMessage } from "@pi-host/core";
import type { ServerEntries } from "../config/mcp-file.ts";
import type { Place } from "../config/paths.ts";
import { type TwinTool, toTwinTool } from "../convert/twin-tool.ts";
import type { Limits } from "../limits.ts";
import type { Sessions } from "../state/sessions.ts";
import type { StartStatus } from "../state/start-status.ts";
import { divertConversation, headlessBindings } from "./headless.ts";
import type { Sdk } from "./load-sdk.ts";
import { MCP_EXTENSION_PATH, McpServers } from "./mcp-servers.ts";
import { copySettings, findPackage, loadOnly, runsOwnAgents } from "./resources.ts";
import { createServerCheck, type ServerCheck } from "./server-check.ts";

/** What a Pi session needs of the twin that runs it. */
export interface TwinParts {
  readonly place: Place;
  readonly sessions: Sessions;
  readonly status: StartStatus;
  readonly limits: Limits;
}

/** One headless Pi session, with Pi's MCP extension and the user's packages. It never has a conversation. */
export class PiSession {
  readonly #session: AgentSession;
  readonly #servers: McpServers;
  readonly #check: ServerCheck;
  readonly #parts: TwinParts;
  /** The same object for an unchanged tool, so that sessions can tell what changed. A string says why there is none. */
  readonly #converted = new WeakMap<ToolDefinition, TwinTool | string>();

  /** Loads the packages. They start with `start`. */
  static async create(sdk: Sdk, parts: TwinParts): Promise<PiSession> {
    const { place, sessions, status } = parts;
    const settingsManager = copySettings(sdk, place);
    const found = place.packages.map((entry) => findPackage(sdk, place, settingsManager, entry));
    const missing = place.packages.filter((_, index) => found[index] === undefined);
    const unguarded = place.packages.filter((entry, index) => {
      const path = found[index];
      return path !== undefined && !place.unguarded.includes(entry) && runsOwnAgents(path);
    });
    const paths = place.packages.flatMap((entry, index) => (unguarded.includes(entry) ? [] : (found[index] ?? [])));

    // Extensions colour their text even without a terminal, and Pi throws while no theme is set.
    sdk.initTheme();
    const check = await createServerCheck(sdk, place, settingsManager);
    const servers = new McpServers(sdk, sessions, status);
    const { session, extensionsResult } = await sdk.createAgentSession({
      cwd: place.cwd,
      agentDir: place.agentDir,
      settingsManager,
      resourceLoader: await loadOnly(sdk, place, settingsManager, { paths, inline: servers.extension }),
      sessionManager: sdk.SessionManager.inMemory(place.cwd),
    });
    divertConversation(session, extensionsResult.runtime, sessions);
    status.report("packages", [
      ...missing.map(
        (entry) =>
          `The twin did not find ${entry}. Install it with "pi install" or in ${place.home}, then run /twin restart.`,
      ),
      ...unguarded.map(
        (entry) =>
          `The twin does not load ${entry}, because it runs agents of its own, whose calls would pass no rule, mode or gate. ` +
          'To load it all the same, also name it in "twin.unguardedExtensions" in the settings.',
      ),
      ...extensionsResult.errors.map(({ path, error }) => `The twin had trouble loading ${path}: ${error}`),
    ]);
    return new PiSession(session, servers, check, parts);
  }

  private constructor(session: AgentSession, servers: McpServers, check: ServerCheck, parts: TwinParts) {
    this.#session = session;
    this.#servers = servers;
    this.#check = check;
    this.#parts = parts;
  }

  get runner(): ExtensionRunner {
    return this.#session.extensionRunner;
  }

  async start(): Promise<void> {
    const { sessions, status } = this.#parts;
    await this.#session.bindExtensions({
      ...headlessBindings(this.#session, sessions),
      onError: ({ extensionPath, event, error }) =>
        status.report(`${event} ${extensionPath}`, [
          `The twin's extension ${extensionPath} failed in ${event}: ${error}`,
        ]),
    });
  }

  /** Connects, restarts and ends servers so that they match the entries of `mcp.json`. */
  setServers(entries: ServerEntries): void {
    const { servers, refusals } = this.#check(entries);
    const path = join(this.#parts.place.agentDir, "mcp.json");
    this.#parts.status.report(
      "entries",
      refusals.map((reason) => `The twin skips an entry of ${path}: ${reason}`),
    );
    this.#servers.refresh(servers);
  }

  /** The extensions' tools that Pi would let a model or a script call now. Pi's built-in tools are not among them. */
  listTools(): TwinTool[] {
    const active = new Set(this.#session.getActiveToolNames());
    const tools = this.runner
      .getAllRegisteredTools()
      .filter(
        ({ definition: { name, exposure } }) => active.has(name) || exposure === "deferred" || exposure === "codemode",
      )
      .map(({ definition, sourceInfo }) => this.#convert(definition, sourceInfo.path === MCP_EXTENSION_PATH));
    this.#parts.status.report(
      "tools",
      tools.filter((tool) => typeof tool === "string"),
    );
    return tools.filter((tool) => typeof tool !== "string");
  }

  async stop(): Promise<void> {
    this.#servers.stop();
    await this.runner.emit({ type: "session_shutdown", reason: "quit" });
    this.#session.dispose();
  }

  #convert(definition: ToolDefinition, fromMcp: boolean): TwinTool | string {
    let tool = this.#converted.get(definition);
    try {
      const origin = fromMcp ? (definition.namespace ? "server" : "resources") : "package";
      tool ??= toTwinTool(definition, origin, this.#parts.limits.quotedSchemaCharacters);
    } catch (error) {
      tool = `The twin withholds the tool ${definition.name}: ${errorMessage(error)}`;
    }
    this.#converted.set(definition, tool);
    return tool;
  }
}
