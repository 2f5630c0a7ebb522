import { resolve } from "node:path";
import type { FormAnswer } from "../api/ui.ts";
import type {
  ChosenMode,
  ConversationBridge,
  EnvironmentBridge,
  HarnessBridge,
  OutgoingMessage,
  PermissionBridge,
  PreparedToolCall,
} from "../bridge/harness-bridge.ts";
import type { ModelBridge } from "../bridge/model-bridge.ts";
import type { Notice } from "../data/extension.ts";
import type { PermissionMode, PermissionRuleInfo } from "../data/permissions.ts";
import type { PlanItem, SessionEntry, SessionEntryBody, SessionOptions } from "../data/session.ts";
import type { ToolResult } from "../data/tool.ts";
import { PiHostError } from "../errors.ts";
import { deepFreeze } from "../support/plain-data.ts";

/** A dialog that an extension opened. `title` is a form's or a URL dialog's message. */
export interface DialogRecord {
  readonly kind: "confirm" | "select" | "input" | "form" | "openUrl";
  readonly title: string;
  readonly message?: string;
  readonly choices?: readonly string[];
  readonly url?: string;
}

/** The user's answer: a boolean for `confirm` and `openUrl`, text for `select` and `input`, a `FormAnswer` for `form`. */
export type DialogAnswer = boolean | string | FormAnswer | undefined;

/** Everything that an extension did to the outside, for a test to read. */
export interface Recording {
  readonly notices: Notice[];
  /** The answers of commands. */
  readonly replies: string[];
  readonly dialogs: DialogRecord[];
  /** What `sendMessage` and `sendUserMessage` sent. */
  readonly messages: OutgoingMessage[];
  /** The session's log. */
  readonly entries: SessionEntry[];
  /** The files behind `readFile` and `writeFile`, by absolute path. */
  readonly files: Map<string, string>;
  /** The calls that passed their gates, with their final arguments and cards. */
  readonly toolCalls: PreparedToolCall[];
  /** What running tools reported with `onUpdate`. */
  readonly toolUpdates: ToolResult[];
  /** The plan that the editor shows now. */
  readonly plan: PlanItem[];
  /** The labels of the `holdRun` calls that are not released. */
  readonly holds: string[];
  /** What `reportMissingGuard` has reported, and not taken back. */
  readonly missingGuards: string[];
  /** What `addReadablePath` has added, and not taken back. */
  readonly readablePaths: string[];
}

/** The world that the extension under test sees. */
export interface MemoryWorld {
  readonly cwd?: string;
  /** Text by path, relative to `cwd`. */
  readonly files?: Readonly<Record<string, string>>;
  /** What `pi.env` sees. The real environment is not read. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** What `pi.settings` checks. */
  readonly settings?: unknown;
  /** The log of a session that is being resumed. */
  readonly entries?: readonly SessionEntry[];
  /** The project's other sessions, newest first, for `pi.listSessions` and `pi.readSession`. */
  readonly sessions?: readonly {
    readonly id: string;
    readonly title?: string;
    readonly entries: readonly SessionEntry[];
  }[];
  /** Whether `trustedFiles` grants the paths that it is given. The default is no. */
  readonly trustProject?: boolean;
  /** The mode at the start. The default is `ask`. */
  readonly mode?: PermissionMode;
}

/** A bridge with its capabilities' members side by side, so that a test can replace any one of them. */
export interface BridgeMembers
  extends Omit<HarnessBridge, "environment" | "conversation" | "permissions" | "models">,
    EnvironmentBridge,
    ConversationBridge,
    PermissionBridge,
    ModelBridge {}

const lacking = (member: string) => (): never => {
  throw new PiHostError("unsupported", `A test host has no ${member}. Pass bridge: { ${member} } to createTestHost`);
};

interface PlanEntry {
  readonly type: "plan";
  readonly items: readonly PlanItem[];
}

export function createMemoryBridge(
  world: MemoryWorld,
  answer: (dialog: DialogRecord) => Promise<DialogAnswer>,
): { bridge: Omit<BridgeMembers, keyof ModelBridge>; recording: Recording } {
  const cwd = resolve(world.cwd ?? "/project");
  const sessionId = crypto.randomUUID();
  // Kept for `getPermissionRules`. Reading and applying them takes the harness.
  const permissionRules: PermissionRuleInfo[] = [];
  const recording: Recording = {
    notices: [],
    replies: [],
    dialogs: [],
    messages: [],
    entries: [...(world.entries ?? [])],
    files: new Map(Object.entries(world.files ?? {}).map(([path, text]) => [resolve(cwd, path), text])),
    toolCalls: [],
    toolUpdates: [],
    plan: [],
    holds: [],
    missingGuards: [],
    readablePaths: [],
  };
  const { entries, files, holds, plan } = recording;
  const timestamp = new Date().toISOString();
  const options: SessionOptions = { autoCompact: true, steeringMode: "all", followUpMode: "one-at-a-time" };

  let mode: ChosenMode = { id: world.mode ?? "ask", permissions: world.mode ?? "ask" };

  /** Set while the conversation stands elsewhere than at the last entry. */
  let moved: { readonly leafId: string | null; readonly entryCount: number } | undefined;
  const getLeafId = (): string | null =>
    moved?.entryCount === entries.length ? moved.leafId : (entries.at(-1)?.id ?? null);
  const getBranch = (fromId: string | null = getLeafId()): SessionEntry[] => {
    const path: SessionEntry[] = [];
    let wanted = fromId;
    for (const [index, entry] of [...entries.entries()].reverse()) {
      if (entry.id !== wanted) continue;
      path.push(entry);
      // Tests often leave `parentId` null in the entries that they pass, and mean one after another.
      const isGiven = index < (world.entries?.length ?? 0);
      wanted = entry.parentId ?? (isGiven ? (entries[index - 1]?.id ?? null) : null);
    }
    return path.reverse();
  };

  // Through JSON, as a real log is, so that data which would not survive a reload does not survive here.
  const append = (body: SessionEntryBody | PlanEntry): void => {
    const place = { id: crypto.randomUUID(), parentId: getLeafId(), timestamp };
    entries.push(deepFreeze(JSON.parse(JSON.stringify({ ...body, ...place }))));
  };
  const showPlan = (): void => {
    const branch: (SessionEntry | PlanEntry)[] = getBranch();
    plan.splice(0, plan.length, ...(branch.findLast((entry) => entry.type === "plan")?.items ?? []));
  };
  showPlan();
  const ask = <Answer>(dialog: DialogRecord): Promise<Answer> => {
    recording.dialogs.push(dialog);
    return answer(dialog) as Promise<Answer>;
  };

  const bridge: Omit<BridgeMembers, keyof ModelBridge> = {
    sessionId,
    cwd,
    home: resolve("/data/.home"),
    additionalDirectories: [],
    packagedResources: () => ({ skillPaths: [], promptPaths: [] }),
    dataDir: ({ name }) => resolve("/data", name),
    notify: (notice) => void recording.notices.push(notice),
    reply: (text) => void recording.replies.push(text),
    send: (message) => void recording.messages.push(message),
    env: (name) => world.env?.[name],
    variables: world.env ?? {},
    settings: () => ({ value: world.settings, location: "The test's settings" }),
    listSessions: async () => (world.sessions ?? []).map(({ id, title }) => ({ id, title, cwd, updatedAt: timestamp })),
    readSession: async (id) => world.sessions?.find((session) => session.id === id)?.entries,
    trustedFiles: async (paths) => (world.trustProject ? [...paths] : []),
    fetch: () => Promise.reject(new Error("A test host has no network. Pass bridge: { fetch } to createTestHost")),
    async readFile(path) {
      const text = files.get(path);
      if (text === undefined)
        throw Object.assign(new Error(`ENOENT: no such file, open '${path}'`), { code: "ENOENT" });
      return text;
    },
    writeFile: async (path, text) => void files.set(path, text),
    dialogs: {
      confirm: (question) => ask({ kind: "confirm", ...question }),
      select: (question) => ask({ kind: "select", ...question }),
      input: ({ title }) => ask({ kind: "input", title }),
      form: ({ message }) => ask({ kind: "form", title: message }),
      openUrl: ({ message, url }) => ask({ kind: "openUrl", title: message, url }),
    },
    toolCalls: {
      started: (call) => void recording.toolCalls.push(call),
      progressed: (_, partial) => void recording.toolUpdates.push(partial),
    },
    getMode: () => mode,
    setMode(chosen) {
      mode = chosen;
    },
    addReadablePath(path) {
      const { readablePaths } = recording;
      readablePaths.push(path);
      return () => void readablePaths.splice(readablePaths.indexOf(path), 1);
    },
    reportMissingGuard(problem) {
      const { missingGuards } = recording;
      missingGuards.push(problem);
      return () => void missingGuards.splice(missingGuards.indexOf(problem), 1);
    },
    getPermissionRules: () => [...permissionRules],
    addPermissionRules(rules, source) {
      const added = (["deny", "ask", "allow"] as const).flatMap((decision) =>
        (rules[decision] ?? []).map((rule) => ({ rule, decision, source, remembered: false })),
      );
      permissionRules.push(...added);
      return () => {
        for (const rule of added.splice(0)) permissionRules.splice(permissionRules.indexOf(rule), 1);
      };
    },
    forgetPermissionRule: async () => false,
    checkPermission: lacking("checkPermission"),
    matchesPermissionRule: lacking("matchesPermissionRule"),
    filesOfLines: async () => ({ reads: [], writes: [] }),
    getReadPermission: () => "allow",
    getGuardedFiles: async (folder) => ({ folders: [folder], unreadable: [], unwritable: [], readable: [] }),
    modesChanged() {},
    commandsChanged() {},
    toolSelectionChanged() {},
    getContextUsage: () => undefined,
    isIdle: () => true,
    abort() {},
    compact: lacking("compact"),
    reload: lacking("reload"),
    sessionManager: {
      getSessionId: () => sessionId,
      getSessionFile: () => undefined,
      getSessionName: () => entries.findLast((entry) => entry.type === "session_info")?.name,
      getHeader: () => ({ type: "session", version: 1, id: sessionId, timestamp, cwd }),
      getEntries: () => [...entries],
      getBranch,
      getLeafId,
    },
    setLeaf(leafId) {
      moved = { leafId, entryCount: entries.length };
      showPlan();
    },
    setPlan(items) {
      append({ type: "plan", items });
      showPlan();
    },
    holdRun(label) {
      holds.push(label);
      return () => void holds.splice(holds.indexOf(label), 1);
    },
    appendEntry: (customType, data) => append({ type: "custom", customType, data }),
    setSessionName: (name) => append({ type: "session_info", name }),
    getSessionOptions: () => options,
    setSessionOptions: (changes) => void Object.assign(options, changes),
  };
  return { bridge, recording };
}
