import { addAbortListener } from "node:events";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  type CommandInfo,
  errorMessage,
  type HookName,
  type Notice,
  reportStrayError,
  type ToolInfo,
} from "@pi-host/core";
import { type BridgeMembers, createTestHost } from "@pi-host/core/testing";
import {
  builtinExtensions,
  type Candidate,
  DEFAULT_HARNESS_LIMITS,
  readSettings,
  resolveHome,
  toSource,
} from "@pi-host/harness/internal";

/** What an extension did when it was activated in a test host and closed again. */
export interface TrialResult {
  /** Why the extension did not start. */
  readonly failure?: string;
  /** What it asked for that a real session may have and the trial did not. */
  readonly lacked: readonly string[];
  /** What went wrong although it started, such as a refused name or a leak. */
  readonly problems: readonly string[];
  readonly tools: readonly ToolInfo[];
  readonly commands: readonly CommandInfo[];
  readonly hooks: readonly string[];
  /** Those of its hooks in which a failure blocks, as `onError` asks. */
  readonly redactors: readonly string[];
  readonly notices: readonly Notice[];
}

export interface TrialOptions {
  /** Gives it the user's settings and environment. */
  readonly asUser: boolean;
  /** Stops an activation that is under way. */
  readonly signal?: AbortSignal;
}

function usersSettings({ name, manifest }: Candidate): { value: unknown; location: string } {
  const settings = readSettings(resolveHome());
  const key = manifest?.settings;
  const value = new Map(Object.entries(key ? settings : settings.extensions)).get(key ?? name);
  return { value, location: `settings.json, under "${key ?? `extensions.${name}`}"` };
}

/** A world in `folder` that notes each thing that it cannot give. */
function emptyWorld(
  candidate: Candidate,
  folder: string,
  { asUser }: TrialOptions,
  lacked: Set<string>,
): Partial<BridgeMembers> {
  const noted = <Value>(what: string, value: Value): Value => {
    if (value === undefined) lacked.add(what);
    return value;
  };
  const absent =
    (what: string) =>
    (target: string | URL): Promise<never> => {
      lacked.add(what);
      return Promise.reject(Object.assign(new Error(`${target} cannot be reached`), { code: "ENOENT" }));
    };
  const settings = asUser ? usersSettings(candidate) : { value: undefined, location: "Its settings" };
  return {
    home: join(folder, "home"),
    dataDir: () => join(folder, "data"),
    settings: () => ({ ...settings, value: noted("settings", settings.value) }),
    env: (name) => noted(`variable ${name}`, asUser ? process.env[name] : undefined),
    readFile: absent("files"),
    exec: absent("programs"),
    fetch: absent("network"),
  };
}

/** Activates an extension as a session would, in the sandbox if it asks for that. Unsandboxed code really runs. */
export async function tryOut(candidate: Candidate, options: TrialOptions): Promise<TrialResult> {
  const folder = await mkdtemp(join(tmpdir(), "pi-host-trial-"));
  const problems: string[] = [];
  const onStray = (error: unknown): unknown => reportStrayError(error) ?? problems.push(errorMessage(error));
  process.on("uncaughtException", onStray).on("unhandledRejection", onStray);
  try {
    for (const name of ["project", "home", "data"]) await mkdir(join(folder, name));
    const lacked = new Set<string>();
    const bridge = emptyWorld(candidate, folder, options, lacked);
    const home = resolveHome();
    const limits = { ...DEFAULT_HARNESS_LIMITS, ...(options.asUser && readSettings(home).limits) };
    const test = createTestHost({ cwd: join(folder, "project"), bridge, limits });
    if (options.signal) addAbortListener(options.signal, () => test.host.close());
    // The built-ins hold names too, and a session would refuse a clash with them.
    for (const builtin of builtinExtensions) await test.host.activate(builtin);
    lacked.clear();
    const offTheClock = test.host.offTheClock.bind(test.host);
    const activation = await test.host.activate(toSource(candidate, { home, limits, offTheClock }));

    const isOwn = ({ owner }: { owner: string }): boolean => owner === candidate.name;
    const [tools, commands] = [test.host.tools.filter(isOwn), test.host.commands.filter(isOwn)];
    const hooks = test.host.extensions.flatMap(({ builtin, hooks }) => (builtin ? [] : hooks));
    const redactors = hooks.filter((hook) => test.host.hasRedactor(hook as HookName));
    await test.close().catch((leak: unknown) => problems.push(errorMessage(leak)));
    problems.push(...test.host.extensions.flatMap(({ failures }) => failures.map(({ message }) => message)));
    const notices = test.notices.filter(({ text }) => !problems.some((problem) => text.startsWith(problem)));
    const failure = activation.ok ? undefined : activation.message;
    return { failure, lacked: [...lacked], problems, tools, commands, hooks, redactors, notices };
  } finally {
    process.off("uncaughtException", onStray).off("unhandledRejection", onStray);
    await rm(folder, { recursive: true, force: true });
  }
}

/** The failure, and what the trial lacked that may explain it. */
export function explainFailure({ failure, lacked }: TrialResult): string {
  return `${failure}${lacked.length > 0 ? ` (in a test host with no ${lacked.join(", no ")})` : ""}`;
}
