import { type CommandInfo, type Content, type ExtensionAPI, errorMessage, oneLine } from "@pi-host/core";
import {
  type AgentHarness,
  type HarnessClient,
  HarnessError,
  type SessionConfig,
  type SessionUpdate,
} from "@pi-host/harness";
import { restoreChoices } from "../restore-choices.ts";
import type { SessionMaker } from "../run/session-options.ts";
import { ENDINGS } from "../run/text-reporter.ts";
import { withMentions } from "./mentions.ts";
import { runOwnCommand } from "./own-command.ts";
import type { Screen } from "./screen.ts";
import { clean } from "./style.ts";

export interface ConversationParts {
  readonly maker: SessionMaker;
  readonly screen: Screen;
  readonly client: HarnessClient;
  readonly closing: AbortSignal;
  /** The `pi` of the session that was opened last. */
  pi(): ExtensionAPI;
  onCommands(): void;
  /** A prompt has failed for want of credentials. */
  onSignInNeeded(text: string): void;
}

const COMMAND = /^\/[^\s/]+(?:\s|$)/;
/** A notice may have only the start of a long cause. */
const COMPARED_LENGTH = 80;

/** The session that the screen shows, and the work that the user has given it. */
export class Conversation {
  harness?: AgentHarness;
  /** Whether the session holds anything to come back to. */
  isUsed = false;
  readonly #parts: ConversationParts;
  #opening: Promise<unknown> = Promise.resolve();
  #work = 0;
  #cancellation = new AbortController();
  #lastNotice?: string;
  /** How the cause of a failed compaction starts. The command that asked for it fails with the same words. */
  #shownCause?: string;
  /** What the screen goes on showing while another process has the session. */
  #handedOver?: { readonly config: SessionConfig; readonly commands: readonly CommandInfo[] };

  constructor(parts: ConversationParts) {
    this.#parts = parts;
  }

  get isBusy(): boolean {
    return this.#work > 0;
  }

  get commands(): readonly CommandInfo[] {
    return this.#handedOver?.commands ?? this.harness?.commands ?? [];
  }

  /** The session, once the one that is being opened is there. One that was handed over is taken back. */
  async current(): Promise<AgentHarness> {
    await this.#inTurn(async () => {
      if (this.#handedOver) void (await this.#open(this.harness?.sessionId)).start();
    });
    if (!this.harness) throw new Error("No session is open. Try /new.");
    return this.harness;
  }

  /** Shows a stored session, or a new one. The one before stays if that fails. */
  open(sessionId: string | undefined): Promise<AgentHarness> {
    return this.#inTurn(() => this.#open(sessionId));
  }

  #inTurn<Result>(change: () => Promise<Result>): Promise<Result> {
    const changed = this.#opening.then(change);
    this.#opening = changed.catch(() => {});
    return changed;
  }

  #handOver(harness: AgentHarness): boolean {
    if (this.isBusy) return false;
    this.#inTurn(async () => {
      if (this.harness !== harness) return;
      this.#handedOver = { config: await harness.getConfig(), commands: harness.commands };
      await harness.close();
      this.#parts.screen.notify("Another window has opened this session. Your next message brings it back.");
    }).catch((error: unknown) => this.report(error));
    return true;
  }

  async #open(sessionId: string | undefined): Promise<AgentHarness> {
    const { maker, screen, client, closing, onCommands } = this.#parts;
    const { transcript, status } = screen;
    const before = this.harness;
    const isShown = sessionId !== undefined && sessionId === before?.sessionId;
    const takenBack = isShown ? this.#handedOver : undefined;
    const isSame = isShown && !takenBack;
    if (sessionId !== undefined && !isSame) await maker.environment.askForSession(sessionId);
    const harness = maker.create(client, sessionId);
    const early: Parameters<typeof transcript.addNotice>[0][] = [];
    harness.on("notice", (notice) => {
      if (this.harness !== harness) return void early.push(notice);
      this.#lastNotice = notice.text;
      const isRepeat = notice.level === "error" && this.#shownCause && notice.text.includes(this.#shownCause);
      this.#shownCause = undefined;
      if (!isRepeat) screen.notify(notice.text, notice.level);
    });
    await harness.open({ replaces: isSame ? before : undefined });
    if (!isSame) await before?.close();
    this.harness = harness;
    this.#handedOver = undefined;
    harness.onWanted(() => this.#handOver(harness));

    if (!isSame) {
      if (before) transcript.clear();
      status.clear();
      this.isUsed = sessionId !== undefined;
      for (const update of harness.replay()) this.#replay(update);
      transcript.settle();
      for (const notice of early) transcript.addNotice(notice);
    }
    const showConfig = (config: typeof status.config): void => {
      status.config = config;
      screen.draw();
    };
    harness.on("update", (update) => this.#show(update));
    harness.on("config", showConfig);
    harness.on("commands", onCommands);
    onCommands();
    if (takenBack) {
      showConfig(await harness.getConfig());
      await restoreChoices(harness, takenBack.config);
    }
    const warning = !isShown && (await maker.applyChoices(harness, sessionId !== undefined, closing));
    if (warning) screen.notify(warning, "warning");
    showConfig(await harness.getConfig());
    return harness;
  }

  #replay(update: SessionUpdate): void {
    const [first] = update.type === "user_message" ? update.content : [];
    if (first?.type === "text") this.#parts.screen.editor.addToHistory(clean(first.text));
    this.#show(update);
  }

  #show(update: SessionUpdate): void {
    const { screen } = this.#parts;
    if (update.type === "compaction") this.#shownCause = oneLine(update.error ?? "").slice(0, COMPARED_LENGTH);
    screen.transcript.take(update);
    screen.status.take(update);
    screen.draw();
  }

  /** Sends a message or a command of the session. During a run, a message steers it. */
  send(text: string): Promise<void> {
    const { screen, maker, pi, onSignInNeeded } = this.#parts;
    const isCommand = COMMAND.test(text);
    const wasIdle = this.harness?.isIdle ?? true;
    const note = isCommand ? "It waits for the run to end." : "It reaches the model with its next request.";
    return this.cancellable(async (signal) => {
      // Taking it back draws the conversation anew.
      if (this.#handedOver) await this.current();
      screen.transcript.addUserText(text, wasIdle ? "" : note);
      const harness = await this.current();
      await harness.start();
      const content: Content[] = await withMentions(text, pi());
      if (!isCommand && !harness.isIdle && (await harness.steer(content)).outcome === "injected") return;
      try {
        const { stopReason, usage } = await harness.prompt(content, { ...maker.limits, signal });
        this.isUsed ||= usage !== undefined || stopReason === "cancelled";
        if (harness.isIdle) screen.transcript.settle();
        // One cancel ends every prompt that waits, and is told once.
        if (stopReason === "cancelled" && !harness.isIdle) return;
        if (ENDINGS[stopReason]) screen.notify(ENDINGS[stopReason]);
      } catch (error) {
        if (harness.isIdle) screen.transcript.settle();
        if (error instanceof HarnessError && error.code === "auth_required") onSignInNeeded(text);
        else this.isUsed = true;
        throw error;
      }
    });
  }

  runOwnCommand(command: string): Promise<void> {
    const { screen, pi } = this.#parts;
    return this.cancellable(async (signal) => {
      const harness = await this.current();
      await runOwnCommand(command, { pi: pi(), screen, isIdle: () => harness.isIdle }, signal);
    });
  }

  cancel(): void {
    this.#cancellation.abort();
    this.#cancellation = new AbortController();
    this.harness?.cancel();
  }

  async close(): Promise<void> {
    this.cancel();
    // A session that is still opening may be asking for trust, which only its closing withdraws.
    await this.harness?.close();
    await this.#opening;
    await this.harness?.close();
  }

  /** Tells the user of a failure, unless the session has just done so. */
  report(error: unknown): void {
    const { screen, maker, closing } = this.#parts;
    const { scope } = maker.environment;
    if (closing.aborted) return;
    if (!(error instanceof HarnessError)) scope.logger("pi-host").error("The conversation failed", error);
    const text = scope.redact(errorMessage(error));
    if (text !== this.#lastNotice) screen.notify(text, "error");
    this.#lastNotice = undefined;
  }

  /** Shows that something is under way, which Escape cancels. */
  async cancellable(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const { screen } = this.#parts;
    this.#work++;
    screen.isBusy = true;
    try {
      await work(this.#cancellation.signal);
    } finally {
      screen.isBusy = --this.#work > 0;
      screen.draw();
    }
  }
}
