import { EventEmitter } from "node:events";
import { statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import {
  type CommandInfo,
  type Content,
  type Disposer,
  type McpServerDefinition,
  oneLine,
  PiHostError,
  textOf,
} from "@pi-host/core";
import type { UnusableServer } from "@pi-host/core/host";
import { spelledAsOnDisk } from "@pi-host/support/paths";
import { checkPromptLimits } from "./agent/budget.ts";
import { contextUsageOf } from "./agent/context-usage.ts";
import type {
  ClientServerReport,
  HarnessClient,
  HarnessEvents,
  PromptLimits,
  PromptResult,
  SessionConfig,
  SessionUpdate,
  SteerResult,
} from "./contract.ts";
import type { HarnessEnvironment } from "./environment.ts";
import { HarnessError } from "./errors.ts";
import { toContent } from "./log/entries.ts";
import { answerHandOvers } from "./log/hand-over.ts";
import { replay } from "./log/replay.ts";
import { SessionLog } from "./log/session-log.ts";
import { Session } from "./session/session.ts";
import { checkedTitle } from "./session/title.ts";

export interface AgentHarnessOptions {
  /** The project's folder, absolute. */
  readonly cwd: string;
  readonly additionalDirectories?: readonly string[];
  /** A stored session to go on with. Without it the session is new. */
  readonly sessionId?: string;
  readonly client?: HarnessClient;
  /** A standard mode or an extension's. It overrides the settings, but not a choice made in the session. */
  readonly mode?: string;
  /** Replaces the built-in instructions. The folders, the date and what extensions add stay. It is not stored. */
  readonly systemPrompt?: string;
  /** Goes at the end of the system prompt, of subagents too. It is not stored. */
  readonly appendSystemPrompt?: string;
}

/** A log, and the harnesses that have it open: two, while one replaces the other. The last to end closes it. */
interface HeldLog {
  readonly log: SessionLog;
  readonly holders: Set<AgentHarness>;
}

function checkedFolder(what: string, path: string): string {
  const refuse = (problem: string): never => {
    throw new HarnessError("invalid_request", `${what} ${problem}: "${oneLine(path, 300)}"`);
  };
  if (!isAbsolute(path) || path.includes("\0")) refuse("must be an absolute path");
  try {
    if (statSync(path).isDirectory()) return spelledAsOnDisk(resolve(path));
  } catch {
    // It gets the same message as a file.
  }
  return refuse("is not a folder that exists");
}

/** One session of the agent: `setClientMcpServers`, `open`, `start`, then prompts, then `close`. */
export class AgentHarness {
  readonly sessionId: string;
  readonly #environment: HarnessEnvironment;
  readonly #options: AgentHarnessOptions;
  readonly #events = new EventEmitter();
  #clientServers: readonly (McpServerDefinition | UnusableServer)[] = [];
  #opening = false;
  #session?: Session;
  #heldLog?: HeldLog;

  constructor(environment: HarnessEnvironment, options: AgentHarnessOptions) {
    this.sessionId = options.sessionId ?? crypto.randomUUID();
    this.#environment = environment;
    this.#options = options;
  }

  on<Event extends keyof HarnessEvents>(event: Event, listener: HarnessEvents[Event]): Disposer {
    // A listener that throws must neither stop the others nor pass for a failure of the work that it watches.
    const guarded = (...args: unknown[]): void => {
      try {
        Reflect.apply(listener, undefined, args);
      } catch (error) {
        this.#session?.screen.listenerFailed(event, error);
      }
    };
    this.#events.on(event, guarded);
    return () => void this.#events.off(event, guarded);
  }

  /** Sets the servers that extensions will see. It throws once `open` has been called. */
  setClientMcpServers(servers: readonly (McpServerDefinition | UnusableServer)[]): void {
    if (this.#opening) throw new PiHostError("too_late", "Set the client's servers before the session opens");
    this.#clientServers = [...servers];
  }

  /**
   * Opens the log and activates the extensions that need no trust. It waits for no server and no dialog.
   * `replaces` is the harness that has this session open now. It is closed only once this one's extensions run, so
   * that what they share stays alive, and it stays open if this one fails.
   */
  async open({ replaces }: { replaces?: AgentHarness } = {}): Promise<void> {
    if (this.#opening) throw new HarnessError("invalid_request", "A harness opens once");
    if (replaces && replaces.sessionId !== this.sessionId) {
      throw new HarnessError("invalid_request", "A harness can only replace one of the same session");
    }
    this.#opening = true;
    const {
      additionalDirectories = [],
      appendSystemPrompt,
      client = {},
      mode,
      sessionId,
      systemPrompt,
    } = this.#options;
    const { setup } = this.#environment;
    const cwd = checkedFolder("cwd", this.#options.cwd);
    const fromDisk = (): SessionLog =>
      sessionId === undefined
        ? SessionLog.create(setup.home, this.sessionId, cwd)
        : SessionLog.load(setup.home, setup.piHome, sessionId);
    const openLog = (): SessionLog => {
      this.#heldLog = (replaces ? replaces.#heldLog : undefined) ?? { log: fromDisk(), holders: new Set() };
      this.#heldLog.holders.add(this);
      return this.#heldLog.log;
    };
    try {
      this.#session = new Session({
        setup,
        id: this.sessionId,
        cwd,
        additionalDirectories: additionalDirectories.map((path) => checkedFolder("An additional directory", path)),
        client,
        clientServers: this.#clientServers,
        events: this.#events,
        startingMode: mode,
        instructions: { replacement: systemPrompt, addition: appendSystemPrompt },
        isNew: sessionId === undefined,
        openLog,
      });
      await this.#session.open();
      const { folders, log } = this.#session;
      if (this.#options.additionalDirectories) log.noteDirectories(folders.additionalDirectories);
    } catch (error) {
      await this.close();
      throw error;
    }
    if (replaces) await replaces.#end("resume");
  }

  /**
   * Call it once the client can show things for this session: it asks for trust, loads the project's extensions, fires
   * `session_start`, and tells the user what went wrong. It runs once, and `prompt` waits for it.
   */
  async start(): Promise<void> {
    await this.#open.start();
  }

  get clientServers(): ClientServerReport {
    return this.#open.extensions.clientServers;
  }

  get commands(): readonly CommandInfo[] {
    return this.#open.extensions.host.commands;
  }

  /** The guards that are not in force. Until the user agrees to go on without them, no tool call runs. */
  get missingGuards(): readonly string[] {
    return this.#session?.missingGuards.open ?? [];
  }

  get title(): string | undefined {
    return this.#open.log.conversation.title;
  }

  /** Whether every prompt has its answer. */
  get isIdle(): boolean {
    return this.#session?.prompts.isIdle ?? true;
  }

  async getConfig(): Promise<SessionConfig> {
    return this.#open.config();
  }

  /** The conversation so far, as the updates that would show it. */
  *replay(): Iterable<SessionUpdate> {
    const { agent, log } = this.#open;
    const contextUsage = contextUsageOf(agent.parts);
    const { title, contextTokens: used } = log.conversation;
    const cost = log.conversation.usage.cost.total;
    yield* replay(log);
    if (title) yield { type: "title", title };
    if (contextUsage && used > 0) yield { type: "usage", used, contextWindow: contextUsage.contextWindow, cost };
  }

  /** Answers a message or a slash command. A prompt that comes while another is open waits for its turn. */
  async prompt(
    input: string | Content[],
    options: PromptLimits & { signal?: AbortSignal } = {},
  ): Promise<PromptResult> {
    checkPromptLimits(options);
    const content = toContent(input).filter((part) => part.type !== "text" || part.text !== "");
    if (textOf(content).trim() === "" && !content.some((part) => part.type === "image")) {
      throw new HarnessError("invalid_request", "The prompt is empty");
    }
    return this.#open.prompts.submit(content, options.signal, options);
  }

  /** Queues a message for the run under way, durably. It never starts a run. */
  async steer(input: string | Content[]): Promise<SteerResult> {
    return this.#open.prompts.steer(toContent(input));
  }

  /**
   * Stores a new session with a copy of this conversation and none of its grants, and resolves to its id. It rejects
   * when an extension cancels.
   */
  async fork(options: { cwd?: string } = {}): Promise<string> {
    const { extensions, lifecycle, log } = this.#open;
    const event = { entryId: log.branch.at(-1)?.id ?? null };
    const { cancel } = await extensions.host.transform("session_before_fork", event, lifecycle.closing);
    if (cancel) throw new HarnessError("invalid_request", "An extension cancelled the fork");
    return this.#environment.forkSession(this.sessionId, options);
  }

  /** Ends every open prompt with `cancelled`. */
  cancel(): void {
    this.#session?.prompts.cancel();
  }

  /** Cancels one child and those below it, and lets the prompt go on. Says whether that child was running. */
  cancelChild(childId: string): boolean {
    return this.#session?.children.cancel(childId) ?? false;
  }

  /** Takes effect at the next turn, as the other selectors do, and is kept in the session. */
  async setModel(id: string): Promise<void> {
    await this.#open.model.setModel(id);
  }

  async setThinkingLevel(level: string): Promise<void> {
    await this.#open.model.setThinkingLevel(level);
  }

  async setMode(mode: string): Promise<void> {
    await this.#open.modes.set(mode);
  }

  /** Returns the title as it is stored: one line, of a bounded length. */
  setTitle(title: string): string {
    const stored = checkedTitle(title, (text) => this.#environment.scope.redact(text));
    this.#open.setTitle(stored);
    return stored;
  }

  /**
   * Calls `leave` when another process asks for this session (`HarnessEnvironment.askForSession`) while no prompt is
   * open and no program runs. It returns whether it is closing this harness.
   */
  onWanted(leave: () => boolean): void {
    const session = this.#open;
    const stop = answerHandOvers(session.log.paths, () => this.isIdle && session.runningPrograms === 0 && leave());
    session.lifecycle.closing.addEventListener("abort", () => stop());
  }

  /** Cancels the prompts, runs the cleanups and releases the log. Calling it again does no harm. */
  close(): Promise<void> {
    return this.#end("quit");
  }

  get #open(): Session {
    if (this.#session && !this.#session.lifecycle.closing.aborted) return this.#session;
    throw new HarnessError("closed", this.#session ? "The session is closed" : "The session is not open");
  }

  async #end(reason: "quit" | "resume"): Promise<void> {
    try {
      await this.#session?.close(reason);
    } finally {
      const held = this.#heldLog;
      this.#heldLog = undefined;
      if (held?.holders.delete(this) && held.holders.size === 0) held.log.close();
      this.#events.removeAllListeners();
    }
  }
}
