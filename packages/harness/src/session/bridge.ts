import { mkdirSync } from "node:fs";
import { type Dialogs, type HarnessBridge, untilAborted } from "@pi-host/core";
import { dataDirOf } from "../config/home.ts";
import { settingsPath } from "../config/settings.ts";
import type { SessionExtensions } from "../extensions/session-extensions.ts";
import { compact } from "../run/compaction.ts";
import { createFiles } from "./files.ts";
import type { Session } from "./session.ts";

/** A dialog from an extension's timer may come before the editor knows the session. It waits for that. */
function heldUntilShown(session: Session, dialogs: Dialogs): Dialogs {
  const held = (["confirm", "select", "input", "form", "openUrl"] as const).flatMap((kind) => {
    const show = dialogs[kind]?.bind(dialogs) as ((question: unknown, signal: AbortSignal) => unknown) | undefined;
    if (!show) return [];
    const ask = (question: unknown, signal: AbortSignal) =>
      untilAborted(session.shown, signal).then(() => show(question, signal));
    return [[kind, ask] as const];
  });
  return Object.fromEntries(held);
}

/** What a session offers to its extensions. */
export function createBridge(session: Session, extensions: SessionExtensions): HarnessBridge {
  const { client, log, setup } = session;
  // The editor cannot answer for a session that it has not been told of.
  const editor = (): typeof client => (session.isShown ? client : {});

  return {
    sessionId: session.id,
    cwd: session.cwd,
    additionalDirectories: session.additionalDirectories,
    home: setup.home,
    notify: (notice) => session.events.emit("notice", notice),
    reply: (text) => session.update({ type: "reply", text }),
    commandsChanged: () => session.announceCommands(),
    dialogs: client.dialogs && heldUntilShown(session, client.dialogs),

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
    trustedFiles: (paths) => session.trust.request(paths.map((path) => ({ path }))),
    packagedResources: () => extensions.resources,

    ...createFiles(session, editor),
    async exec(command, args, { terminalFor, maxBuffer = session.limits.execOutputBytes, ...options }) {
      const inTerminal = terminalFor && editor().runInTerminal?.(command, args, { ...options, terminalFor, maxBuffer });
      if (inTerminal) return inTerminal;
      const { exec } = await import("../system/exec.ts");
      return exec(command, args, { ...options, maxBuffer, env: setup.env });
    },

    toolCalls: session.toolCalls,
    toolSelectionChanged: (toolSelection) => log.append({ type: "session_state", toolSelection }),

    session: log.reader,
    send: (outgoing) => session.inbox.fromExtension(outgoing),
    appendEntry: (customType, data) => log.append({ type: "custom", customType, data }),
    setSessionName: (name) => session.setTitle(name),
    getSessionOptions: () => session.options,
    setSessionOptions: (changes) => log.append({ type: "session_state", ...changes }),
    getModel: () => session.selectors.model?.info,
    getContextUsage: () => session.contextUsage,
    isIdle: () => !session.prompts.isRunning,
    abort: () => session.prompts.cancelCurrent(),
    compact: ({ customInstructions, signal }) => compact(session, { reason: "manual", customInstructions, signal }),
    reload: () => session.prompts.reloadAfterCommand(),
  };
}
