import { existsSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import {
  type ExtensionAPI,
  type ExtensionContext,
  errorMessage,
  type HookEvent,
  oneLine,
  type SharedScope,
  type VoteResult,
} from "@pi-host/core";
import { canonicalPath, isInside } from "@pi-host/support/paths";
import { mainCheckoutOf, projectOf } from "@pi-host/support/project";
import { runningJobs } from "@pi-host/support/shared-hooks";
import { sentence } from "@pi-host/support/text";
import { LIMITS } from "./limits.ts";
import { alsoKnowing, alsoPermitting, madeSince, setAside, watchOf } from "./new-files.ts";
import { type FilePolicy, filePolicy } from "./policy/files.ts";
import { GitView } from "./policy/git-view.ts";
import { Hosts, hostRules } from "./policy/hosts.ts";
import { confinedScript, confinedVariables, openCaches } from "./policy/variables.ts";
import { policyReport } from "./report.ts";
import { FOLDERS, type Mounts, SCRIPT_VARIABLE } from "./runtime/messages.ts";
import { type Command, newCommandId, type Problem, Sandbox, searchPath } from "./sandbox.ts";
import type { Settings } from "./settings.ts";
import { refusedHost, reportOf, type Stop, stopsIn } from "./stops.ts";

type BeforeSpawnEvent = HookEvent<"before_spawn">;
type ToolResultEvent = HookEvent<"tool_result">;
type Program = Pick<BeforeSpawnEvent, "argv" | "env">;
type Result = Pick<ToolResultEvent, "content" | "structuredContent">;

/** What a session keeps over a reload. */
export interface Held {
  readonly scope: SharedScope;
  sandbox?: Sandbox;
}

/** A line of `pi-host doctor`. */
interface Finding {
  readonly status: "ok" | "failed";
  readonly message: string;
  readonly advice?: string;
}

const notConfined = ({ cause }: Problem): string =>
  `Commands are not confined, so they are decided as without pi-confine: ${sentence(cause)}`;

/** The calls of two subagents may have one id. */
const callOf = ({ toolCallId }: { toolCallId: string }, ctx: ExtensionContext): string =>
  `${ctx.agent?.id ?? ""} ${toolCallId}`;

/** All that the extension does in one session, loaded with its first command. */
export class Confinement {
  readonly #pi: ExtensionAPI;
  readonly #settings: Settings;
  readonly #sandbox: Sandbox;
  readonly #hosts: Hosts;
  readonly #gitViews = new Map<string, GitView>();
  #trial?: Promise<Problem | undefined>;
  #hasWarned = false;
  #caches?: string;
  /** One at a time, so that two commands' ends ask about a file once. */
  #lastReview: Promise<unknown> = Promise.resolve();

  constructor(pi: ExtensionAPI, settings: Settings, held: Held) {
    this.#pi = pi;
    this.#settings = settings;
    this.#hosts = new Hosts(pi, settings.domains);
    held.sandbox ??= new Sandbox(held.scope);
    this.#sandbox = held.sandbox;
    this.#sandbox.mayReach = (host, port) => this.#hosts.allows(host, port);
    pi.on("tool_settled", (event, ctx) => this.#notePermitted(event, ctx));
  }

  /** For a call of `bash` in accept-edits mode. */
  async vote(input: Readonly<Record<string, unknown>>): Promise<VoteResult | undefined> {
    if (!(await this.#works())) return undefined;
    // A line that computes its command could turn out to be one that a rule is about.
    for (const { rule, decision } of this.#pi.getPermissionRules()) {
      const restricts = decision !== "allow" && /^bash\b/i.test(rule);
      if (restricts && (await this.#pi.matchesPermissionRule(rule, { toolName: "bash", input }))) return undefined;
    }
    return { decision: "allow", reason: "The command is confined" };
  }

  async wrap(event: BeforeSpawnEvent, ctx: ExtensionContext): Promise<Program | undefined> {
    if (!(await this.#works())) return undefined;
    try {
      return await this.#confine(event, ctx);
    } catch (error) {
      const advice = "With unconfined: true it runs outside the sandbox, which the user may be asked about.";
      throw new Error(`The command cannot be confined: ${sentence(errorMessage(error))} ${advice}`, { cause: error });
    }
  }

  /** Adds to the result of `bash` or `job` what the sandbox has stopped. */
  async explain(event: ToolResultEvent, ctx: ExtensionContext): Promise<Result | undefined> {
    const { commands } = this.#sandbox;
    const isJobs = event.toolName === "job";
    const command = [...commands].findLast((each) =>
      isJobs ? each.jobId === String(event.input.id) : each.call === callOf(event, ctx),
    );
    if (!command) return undefined;
    const { jobId } = Object(event.details);
    if (!isJobs && jobId) {
      command.jobId = String(jobId);
      return undefined;
    }

    const hosts = [...command.refusedHosts].map(refusedHost);
    command.refusedHosts.clear();
    const stops = [...hosts, ...(await this.#stopsIn(event, command, event.isError && hosts.length === 0))];
    const notes: string[] = [];
    if (stops.length > 0) {
      const { model, user } = reportOf(stops);
      this.#pi.notify(user, "warning");
      notes.push(model);
    }
    notes.push(...(await this.#review([command], ctx)));
    if (!isJobs) commands.delete(command);
    if (notes.length === 0) return undefined;
    const note = { type: "text", text: `\n${notes.join("\n")}` } as const;
    return { content: [...event.content, note], structuredContent: event.structuredContent };
  }

  /** At the end of a run, for the commands whose result has not been seen. */
  async reviewNewFiles(ctx: ExtensionContext): Promise<void> {
    if (ctx.agent) return;
    const { commands } = this.#sandbox;
    // After a cancel nobody is asked, and during a long job a new file may well be the user's.
    const due = [...commands].filter(({ watch, jobId }) => watch && !(jobId && ctx.signal.aborted));
    await this.#review(due, ctx);
    for (const command of due) if (!command.jobId) commands.delete(command);
  }

  async describe(): Promise<string> {
    const problem = await this.#try();
    if (problem) return `${notConfined(problem)} ${problem.advice} Then /reload.`;
    const { folder } = await this.#sandbox.runtime(this.#pi);
    const mounts = this.#mountsOf(await this.#policyAt(this.#pi.cwd), folder);
    return policyReport(mounts, this.#settings.domains, hostRules(this.#pi));
  }

  async check(): Promise<Finding[]> {
    const problem = await this.#try();
    if (problem) return [{ status: "failed", message: notConfined(problem), advice: problem.advice }];
    return [{ status: "ok", message: "A trial command was confined." }];
  }

  async #stopsIn(event: ToolResultEvent, command: Command, hasFailed: boolean): Promise<Stop[]> {
    const text = event.content.map((part) => (part.type === "text" ? part.text : "")).join("\n");
    const stops = stopsIn({ ...command, text, hasFailed });
    if (stops.length === 0 || event.isError || event.toolName !== "bash") return stops;
    // What `cat` or `git log` shows may well speak of such errors.
    const { changesNothing } = await this.#pi.checkPermission({ toolName: "bash", input: event.input });
    return changesNothing ? [] : stops;
  }

  /**
   * A protected file that `write` makes while a job runs has had its question, and is not the job's. What a confined
   * command makes has been kept or moved by now.
   */
  #notePermitted(event: HookEvent<"tool_settled">, ctx: ExtensionContext): void {
    const commands = [...this.#sandbox.commands];
    const hasStartedJob = commands.some(({ call }) => call === callOf(event, ctx));
    if (event.outcome !== "done" || hasStartedJob) return;
    for (const each of commands) each.watch &&= alsoPermitting(each.watch, event.effects.writes.map(canonicalPath));
  }

  #try(): Promise<Problem | undefined> {
    this.#trial ??= this.#sandbox.try(this.#pi);
    return this.#trial;
  }

  async #works(): Promise<boolean> {
    const problem = await this.#try();
    if (problem && !this.#hasWarned)
      this.#pi.notify(`${notConfined(problem)} ${problem.advice} Then /reload.`, "warning");
    this.#hasWarned = true;
    return !problem;
  }

  #gitViewOf(top: string): GitView {
    const pi = this.#pi;
    const env = (name: string): string | undefined => (name === "PATH" ? searchPath(pi) : pi.env(name));
    const view = this.#gitViews.get(top) ?? new GitView({ env, exec: pi.exec }, top);
    this.#gitViews.set(top, view);
    return view;
  }

  async #policyAt(cwd: string): Promise<FilePolicy> {
    const policy = filePolicy(await this.#pi.getGuardedFiles({ cwd }));
    const configured = await Promise.all(policy.repositories.map((top) => this.#gitViewOf(top).hooksPath()));
    const isExposed = (path?: string): path is string =>
      !!path && existsSync(path) && policy.writable.some((root) => root !== path && isInside(root, path));
    const hooks = configured.filter(isExposed);
    return { ...policy, readOnly: [...policy.readOnly, ...hooks], kept: [...policy.kept, ...hooks] };
  }

  #mountsOf({ writable, readOnly, hidden, readable }: Mounts, folder: string): Mounts {
    return { writable: [...writable, join(folder, FOLDERS.temporary), this.#openCaches()], readOnly, hidden, readable };
  }

  #openCaches(): string {
    const project = canonicalPath(projectOf(this.#pi.cwd));
    this.#caches ??= openCaches(this.#pi.dataDir, mainCheckoutOf(project) ?? project);
    return this.#caches;
  }

  /** What a line names in the agent's home and the model may read, such as the whole of a long result. */
  #namedInHome({ effects }: BeforeSpawnEvent): string[] {
    const sessions = join(canonicalPath(this.#pi.home), "sessions");
    const mayBeRead = (path: string): boolean =>
      isInside(sessions, path) &&
      existsSync(path) &&
      statSync(path).isFile() &&
      this.#pi.getReadPermission(path) === "allow";
    return effects.reads.map(canonicalPath).filter(mayBeRead);
  }

  async #confine(event: BeforeSpawnEvent, ctx: ExtensionContext): Promise<Program> {
    // The call's folder, since another handler may have moved the program's anywhere.
    const { cwd, signal } = ctx;
    const [runtime, policy] = await Promise.all([this.#sandbox.runtime(this.#pi), this.#policyAt(cwd)]);
    const { folder } = runtime;
    const prepared = await Promise.all(
      policy.repositories.map((top) => this.#gitViewOf(top).prepare(policy.hidden, join(folder, FOLDERS.git), signal)),
    );
    const id = newCommandId();
    const readable = [...policy.readable, ...this.#namedInHome(event)];
    const tracked = prepared.flatMap((each) => each?.tracked ?? []);
    const line = await runtime.wrap(id, { ...this.#mountsOf({ ...policy, readable }, folder), tracked });
    const env = confinedVariables(event.env, {
      temporary: join(folder, FOLDERS.temporary),
      caches: this.#openCaches(),
      gitSettings: prepared.flatMap((each) => (each ? [each.setting] : [])),
    });
    env[SCRIPT_VARIABLE] = confinedScript(event.argv, await this.#hosts.loopback(), this.#sandbox.socat);
    this.#sandbox.commands.add({
      id,
      call: callOf(event, ctx),
      cwd: canonicalPath(cwd),
      guarded: [...policy.hidden, ...policy.readOnly],
      refusedHosts: new Set(),
      watch: watchOf(policy.kept),
    });
    return { argv: ["/bin/sh", "-c", line], env };
  }

  /** Gives what the model must know of it. */
  #review(commands: readonly Command[], ctx: ExtensionContext): Promise<string[]> {
    const review = this.#lastReview.then(async () => {
      const notes: string[] = [];
      for (const command of commands) notes.push(...(await this.#reviewOne(command, ctx)));
      return notes;
    });
    this.#lastReview = review.catch(() => {});
    return review;
  }

  async #reviewOne(command: Command, ctx: ExtensionContext): Promise<string[]> {
    const { cwd, jobId, watch } = command;
    if (!watch || !existsSync(cwd)) return [];
    const running = jobId ? (await this.#pi.callHook(runningJobs, { jobs: [] })).jobs : [];
    const findMade = async (): Promise<string[]> => madeSince(watch, (await this.#policyAt(cwd)).kept);
    const made = await findMade();
    if (!running.some(({ id }) => id === jobId)) command.watch = undefined;
    if (made.length === 0) return [];

    const why = "Files of these names are protected: they can run code later, or a rule guards them.";
    const question = `Keep ${namesOf(made, cwd)}, made while a confined command ran?`;
    if (await ctx.ui.confirm(question, why).catch(() => false)) {
      for (const each of this.#sandbox.commands) each.watch &&= alsoKnowing(each.watch, made);
      return [];
    }
    const { folder, moved } = await setAside(findMade, this.#pi.dataDir);
    const fact = `A confined command may not make ${namesOf(moved, cwd)}. That was moved to ${folder}.`;
    this.#pi.notify(fact, "warning");
    return [
      `[${fact} If the task needs it, use the tool write or unconfined: true, which the user may be asked about.]`,
    ];
  }
}

function namesOf(paths: readonly string[], cwd: string): string {
  const shown = paths.slice(0, LIMITS.listedPaths).map((path) => oneLine(relative(cwd, path)));
  return shown.join(", ") + (paths.length > shown.length ? " and more" : "");
}
