import { mkdirSync } from "node:fs";
import type { HarnessBridge } from "@pi-host/core";
import type { ConversationBridge, EnvironmentBridge, PermissionBridge } from "@pi-host/core/host";
import { compact } from "../agent/compaction.ts";
import { announceUsage, contextUsageOf } from "../agent/context-usage.ts";
import { dataDirOf } from "../config/home.ts";
import { settingsPath } from "../config/settings.ts";
import type { SessionExtensions } from "../extensions/session-extensions.ts";
import { createFiles } from "../files/files.ts";
import { createModelBridge } from "./model-bridge.ts";
import type { Session } from "./session.ts";
import { retitleBeforeMove } from "./title.ts";

/** What a session offers to its extensions. */
export function createBridge(session: Session, extensions: SessionExtensions): HarnessBridge {
  const { agent, folders, screen, setup } = session;
  return {
    sessionId: session.id,
    cwd: folders.cwd,
    notify: (notice) => screen.showNotice(notice),
    environment: environmentOf(session, extensions),
    conversation: conversationOf(session),
    permissions: permissionsOf(session),
    dialogs: screen.dialogs,
    ...createFiles(folders, () => screen.client),
    async exec(command, args, { maxBuffer = session.limits.execOutputBytes, ...options }) {
      const { exec } = await import("../system/exec.ts");
      const onLeftovers = (gone: Promise<void>): void => {
        session.runningPrograms++;
        void gone.then(() => session.runningPrograms--);
      };
      session.runningPrograms++;
      try {
        return await exec(command, args, { ...options, maxBuffer, onLeftovers, env: { ...setup.env, ...options.env } });
      } finally {
        session.runningPrograms--;
      }
    },
    toolCalls: agent.toolCalls,
    models: createModelBridge(session),
  };
}

async function projectSessions({ folders }: Session) {
  const { ProjectSessions } = await import("../log/project-sessions.ts");
  return new ProjectSessions(folders.home, folders.cwd);
}

function environmentOf(session: Session, extensions: SessionExtensions): EnvironmentBridge {
  const { folders, setup } = session;
  return {
    home: folders.home,
    additionalDirectories: folders.additionalDirectories,
    dataDir({ name }) {
      const folder = dataDirOf(setup.home, name);
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      return folder;
    },
    settings({ name }) {
      const key = extensions.settingsKeyOf(name);
      const [section, member] = key ? [session.settings, key] : [session.settings.extensions, name];
      const location = `${settingsPath(setup.home)}, under "${key ?? `extensions.${name}`}"`;
      return { value: Object.hasOwn(section, member) ? section[member] : undefined, location };
    },
    env: (name) => setup.env[name],
    variables: setup.env,
    trustedFiles: (paths) => session.trust.request(paths.map((path) => ({ path }))),
    packagedResources: () => extensions.resources,
    listSessions: async () => (await projectSessions(session)).list(),
    readSession: async (id) => (await projectSessions(session)).read(id),
  };
}

function conversationOf(session: Session): ConversationBridge {
  const { agent, commands, lifecycle, log, prompts, screen } = session;
  return {
    reply: (text) => screen.update({ type: "reply", text }),
    commandsChanged: () => session.announceCommands(),
    toolSelectionChanged: (toolSelection) => log.append({ type: "session_state", toolSelection }),
    sessionManager: log.reader,
    send(outgoing, sender) {
      agent.inbox.fromExtension(outgoing, { isBusy: prompts.isRunning || lifecycle.phase === "loading" });
      if (outgoing.triggerTurn && outgoing.deliverAs !== "nextTurn") prompts.tellIfIdle(sender.name);
    },
    holdRun: (label) => (prompts.isRunning ? agent.holds.add(label) : undefined),
    setPlan(items) {
      log.append({ type: "plan", items });
      screen.update({ type: "plan", items });
    },
    appendEntry: (customType, data) => log.append({ type: "custom", customType, data }),
    setLeaf(entryId) {
      const planBefore = log.conversation.plan;
      retitleBeforeMove(session, entryId);
      log.startBranch(entryId);
      const { plan } = log.conversation;
      if (plan?.id !== planBefore?.id) screen.update({ type: "plan", items: plan?.items ?? [] });
      announceUsage(agent.parts);
    },
    setSessionName: (name) => session.setTitle(name),
    getSessionOptions: () => agent.parts.options,
    setSessionOptions: (changes) => log.append({ type: "session_state", ...changes }),
    getContextUsage: () => contextUsageOf(agent.parts),
    isIdle: () => !prompts.isRunning,
    abort: () => prompts.cancelCurrent(),
    compact: ({ customInstructions, signal }) => compact(agent.parts, { reason: "manual", customInstructions, signal }),
    reload: () => commands.reloadAfterCommand(),
  };
}

function permissionsOf(session: Session): PermissionBridge {
  const { modes, permissions, rules } = session;
  return {
    getMode: () => modes.chosen,
    setMode: (mode) => modes.store(mode),
    modesChanged: () => session.announceModes(),
    addPermissionRules: (lists, source, folder) => rules.add(lists, source, folder),
    reportMissingGuard: (problem) => session.missingGuards.report(problem),
    getPermissionRules: () => rules.list(),
    forgetPermissionRule: (rule) => rules.forget(rule),
    checkPermission: (call) => permissions.check(call),
    matchesPermissionRule: (rule, call) => permissions.matches(rule, call),
    filesOfLines: (effects, cwd) => permissions.filesOfLines(effects, cwd),
    addReadablePath: (path) => permissions.addReadablePath(path),
    getReadPermission: (path, cwd) => permissions.readPermission(path, cwd),
    getGuardedFiles: (cwd, signal) => permissions.guardedFiles(cwd, signal),
  };
}
