import { mkdirSync } from "node:fs";
import type { HarnessBridge } from "@pi-host/core";
import type {
  ConversationBridge,
  EnvironmentBridge,
  ModelBridge,
  PermissionBridge,
  ToolCallSteps,
} from "@pi-host/core/host";
import {
  createFiles,
  dataDirOf,
  exec,
  fileName,
  filesOfLines,
  type Places,
  ProtectedFiles,
  readSettings,
  resolveHome,
  resolvePiHome,
  settingsPath,
} from "@pi-host/harness/internal/lent";
import { expandHome } from "@pi-host/support/paths";
import { PRIVATE_FOLDER } from "@pi-host/support/private-files";
import { EXEC_OUTPUT_BYTES } from "../limits.ts";
import { type Agent, lacking } from "./agent.ts";
import { EntryLog } from "./entry-log.ts";
import type { Exported } from "./exported.ts";

/** The session's own part in its bridge. */
export interface SessionParts {
  readonly toolCalls: ToolCallSteps;
  /** What `reportMissingGuard` has reported, and not taken back. */
  readonly missingGuards: Set<{ problem: string }>;
  reply(text: string): void;
}

export function placesOf(cwd: string): Places {
  const [home, piHome] = [resolveHome(), resolvePiHome(process.env)];
  return { cwd, additionalDirectories: [], home, piHome, userHome: expandHome("~") };
}

/** Why pi-host would ask about this file in any mode, if it would. */
export function protectionOf(
  exported: Exported,
  cwd: string,
  access: "read" | "edit",
  path: string,
): string | undefined {
  return new ProtectedFiles(placesOf(cwd), () => [exported.dir]).reason(access, fileName(cwd, path));
}

/** Settings and data are in pi-host's home folder, so that an extension has the same in every agent. */
function environmentOf({ name, settings: key }: Exported, home: string): EnvironmentBridge {
  return {
    home,
    additionalDirectories: [],
    dataDir() {
      const folder = dataDirOf(home, name);
      mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
      return folder;
    },
    settings() {
      const settings = readSettings(home);
      const value = new Map(Object.entries(key ? settings : settings.extensions)).get(key ?? name);
      return { value, location: `${settingsPath(home)}, under "${key ?? `extensions.${name}`}"` };
    },
    env: (variable) => process.env[variable],
    variables: process.env,
    trustedFiles: async () => [],
    packagedResources: () => ({ skillPaths: [], promptPaths: [] }),
    listSessions: lacking("list sessions"),
    readSession: lacking("read sessions"),
  };
}

function conversationOf(log: EntryLog, agent: Agent, { reply }: SessionParts): ConversationBridge {
  return {
    sessionManager: log.reader,
    appendEntry: (customType, data) => log.append(customType, data),
    reply,
    commandsChanged() {},
    toolSelectionChanged() {},
    holdRun: () => undefined,
    getContextUsage: () => undefined,
    isIdle: () => true,
    send: lacking("send messages"),
    setPlan: lacking("show a plan"),
    setLeaf: lacking("move in the history"),
    setSessionName: lacking("name the session"),
    getSessionOptions: lacking("read the session's options"),
    setSessionOptions: lacking("set the session's options"),
    abort: lacking("stop the run"),
    compact: lacking("compact"),
    reload: lacking("reload"),
    ...agent.conversation,
  };
}

/** The agent's rules are its own. What is here keeps a sandboxed extension from the files that pi-host protects. */
function permissionsOf(exported: Exported, places: Places, { missingGuards }: SessionParts): PermissionBridge {
  return {
    getMode: () => ({ id: "ask", permissions: "ask" }),
    setMode: lacking("change the mode"),
    modesChanged() {},
    addPermissionRules: lacking("add permission rules"),
    getPermissionRules: () => [],
    forgetPermissionRule: async () => false,
    matchesPermissionRule: lacking("match permission rules"),
    addReadablePath: () => () => {},
    getGuardedFiles: lacking("list the guarded files"),
    reportMissingGuard(problem) {
      const report = { problem };
      missingGuards.add(report);
      return () => void missingGuards.delete(report);
    },
    async checkPermission({ declaredEffects, cwd }) {
      const byProtection = declaredEffects?.writes?.some((path) => protectionOf(exported, cwd, "edit", path));
      return { decision: "ask", reason: "The agent decides when the call is made.", byProtection };
    },
    filesOfLines: (effects, cwd) => filesOfLines(effects, { ...places, cwd }),
    getReadPermission: (path, cwd) => (protectionOf(exported, cwd, "read", path) ? "protected" : "allow"),
  };
}

function modelsOf(agent: Agent): ModelBridge {
  return {
    getModel: () => undefined,
    getModels: async () => [],
    getThinkingLevel: () => "off",
    setModel: lacking("choose the model"),
    setThinkingLevel: lacking("choose the thinking level"),
    registerProvider: lacking("add a provider"),
    getUsage: lacking("read the session's usage"),
    complete: lacking("ask a model"),
    openChild: lacking("run a subagent"),
    ...agent.models,
  };
}

export function createBridge(exported: Exported, agent: Agent, parts: SessionParts): HarnessBridge {
  const { sessionId, cwd, dialogs } = agent;
  const places = placesOf(cwd);
  return {
    sessionId,
    cwd,
    dialogs,
    notify: (notice) => agent.notify(notice),
    toolCalls: parts.toolCalls,
    environment: environmentOf(exported, places.home),
    conversation: conversationOf(new EntryLog(places.home, exported.name, agent), agent, parts),
    permissions: permissionsOf(exported, places, parts),
    models: modelsOf(agent),
    ...createFiles(places, () => ({})),
    async exec(command, args, { maxBuffer = EXEC_OUTPUT_BYTES, ...options }) {
      return exec(command, args, { ...options, maxBuffer, env: { ...process.env, ...options.env } });
    },
  };
}
