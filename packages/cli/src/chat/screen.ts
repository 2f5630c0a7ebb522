import { setTimeout as delay } from "node:timers/promises";
import { Container, Editor, isKeyRelease, type KeyId, matchesKey, Spacer } from "@earendil-works/pi-tui";
import type { Choice } from "@pi-host/harness";
import { MAX_TIMER_MS } from "@pi-host/support/waiting";
import { LIMITS } from "../limits.ts";
import type { Asker } from "../terminal/client.ts";
import { tell } from "../terminal/text.ts";
import { type Dialog, KeyDialog, ListDialog, TextDialog, type TextOptions } from "./dialogs.ts";
import { LongScreen } from "./long-screen.ts";
import { divertPrinting, OwnTerminal } from "./printed.ts";
import { Status } from "./status.ts";
import { LIST_THEME, STYLE } from "./style.ts";
import { Transcript } from "./transcript.ts";

/** The terminal while a conversation has it: the transcript, and below it the editor or a question. */
export class Screen implements Asker {
  readonly transcript: Transcript = new Transcript();
  readonly status: Status = new Status();
  readonly editor: Editor;
  /** What each key does while the editor has the focus. One that returns false leaves the key to the editor. */
  keys: Partial<Record<KeyId, () => unknown>> = {};
  /** Called when the user dismisses a question of the session with Escape or Ctrl+C. */
  onDismiss: () => void = () => {};
  readonly #tui = new LongScreen(new OwnTerminal(), this.transcript);
  readonly #input = new Container();
  /** The last is the one that is shown. */
  readonly #dialogs: Dialog<unknown>[] = [];
  /** Those that the user has opened, which are no part of a run. */
  readonly #pickers = new WeakSet<Dialog<unknown>>();
  #typedAt = 0;
  #ticker?: NodeJS.Timeout;
  #restoreOutput?: () => void;

  constructor() {
    const { transcript, status } = this;
    const tui = this.#tui;
    this.editor = new Editor(tui, { borderColor: STYLE.dim, selectList: LIST_THEME }, { autocompleteMaxVisible: 8 });
    const below = [status.above, this.#input, status.footer];
    for (const part of [transcript, transcript.live, ...below]) tui.addChild(part);
    transcript.liveRows = () =>
      tui.terminal.rows - 1 - below.reduce((sum, part) => sum + part.render(tui.terminal.columns).length, 0);
    tui.addInputListener((data) => (this.#takeKey(data) ? { consume: true } : undefined));
    this.#showInput();
  }

  start(): void {
    this.#tui.start();
    this.#restoreOutput = divertPrinting((text) => this.notify(text));
  }

  /** Gives the terminal back, with the transcript left on it. */
  async stop(): Promise<void> {
    const tui = this.#tui;
    this.isBusy = false;
    this.#restoreOutput?.();
    this.#restoreOutput = undefined;
    // The screen ends by writing a space where its cursor is, so that must be an empty row.
    tui.children = [this.transcript, this.transcript.live, new Spacer()];
    tui.renderNow();
    await tui.terminal.drainInput(LIMITS.typingPauseMs);
    tui.stop();
  }

  suspend(): void {
    this.#tui.stop();
    // With stdin paused, nothing else keeps the process from ending when it goes on.
    const keepAlive = setInterval(() => {}, MAX_TIMER_MS);
    process.once("SIGCONT", () => {
      clearInterval(keepAlive);
      this.#resume();
    });
    process.kill(0, "SIGTSTP");
  }

  /** No key is read while an extension blocks the thread. So the terminal gets its Ctrl+C back until that ends. */
  stepAside(place: string): void {
    if (!this.#restoreOutput) return;
    this.#restoreOutput();
    this.#restoreOutput = undefined;
    this.#tui.stop();
    tell(`An extension blocks the agent ${place}. Wait for it, or press Ctrl+C twice to quit.`);
    setImmediate(() => {
      this.#restoreOutput = divertPrinting((text) => this.notify(text));
      this.#resume();
    });
  }

  #resume(): void {
    this.#tui.start();
    this.#tui.requestRender(true);
  }

  draw(): void {
    this.#tui.requestRender();
  }

  set isBusy(isBusy: boolean) {
    if (isBusy === (this.status.busySince !== undefined)) return;
    this.status.busySince = isBusy ? performance.now() : undefined;
    clearInterval(this.#ticker);
    if (isBusy) this.#ticker = setInterval(() => this.draw(), 1_000);
    this.draw();
  }

  notify(text: string, level: "info" | "warning" | "error" = "info"): void {
    this.transcript.addNotice({ text, level });
    this.draw();
  }

  /** Shows a dialog until it has its answer. */
  async ask<Answer>(dialog: Dialog<Answer>, signal?: AbortSignal): Promise<Answer | undefined> {
    if (signal?.aborted) return undefined;
    const withdraw = (): void => dialog.answer.resolve(undefined);
    signal?.addEventListener("abort", withdraw);
    this.#dialogs.push(dialog as Dialog<unknown>);
    this.#showInput();
    const answer = await dialog.answer.promise;
    signal?.removeEventListener("abort", withdraw);
    this.#dialogs.splice(this.#dialogs.indexOf(dialog as Dialog<unknown>), 1);
    this.#showInput();
    return answer;
  }

  /** A question waits for a pause in the typing, so that no word of a message answers it. */
  async ready(): Promise<void> {
    while (performance.now() - this.#typedAt < LIMITS.typingPauseMs) await delay(LIMITS.typingPauseMs / 8);
  }

  show(detail: string, diffOf?: string): void {
    this.transcript.addDetail(detail, diffOf);
  }

  askKey<Id extends string>(
    title: string,
    choices: Readonly<Record<string, Choice<Id>>>,
    signal: AbortSignal,
  ): Promise<Id | undefined> {
    return this.ask(new KeyDialog(title, choices), signal);
  }

  async askYesOrNo(title: string, { yes, no }: { yes: string; no: string }, signal: AbortSignal): Promise<boolean> {
    return (await this.askKey(title, { n: { id: "no", name: no }, y: { id: "yes", name: yes } }, signal)) === "yes";
  }

  async askChoice<Id extends string>(
    title: string,
    choices: readonly Choice<Id>[],
    signal?: AbortSignal,
  ): Promise<Id | undefined> {
    return (await this.ask(new ListDialog(title, choices), signal))?.[0];
  }

  /** A list that the user has opened. Closing it cancels nothing, and a question waits while they search it. */
  async pick(title: string, choices: readonly Choice[], signal: AbortSignal, at?: string): Promise<string | undefined> {
    const picker = new ListDialog(title, choices, { at });
    this.#pickers.add(picker as Dialog<unknown>);
    return (await this.ask(picker, signal))?.[0];
  }

  askText(title: string, options: TextOptions & { signal?: AbortSignal }): Promise<string | undefined> {
    return this.ask(new TextDialog(title, options), options.signal);
  }

  #showInput(): void {
    const input = this.#dialogs.at(-1) ?? this.editor;
    this.status.isAsking = input !== this.editor;
    this.#input.children = [input];
    this.#tui.setFocus(input);
    this.draw();
  }

  /** Says whether the key has been dealt with. */
  #takeKey(data: string): boolean {
    if (isKeyRelease(data)) return false;
    const dialog = this.#dialogs.at(-1);
    if (dialog) {
      const isPicker = this.#pickers.has(dialog);
      if (isPicker) this.#typedAt = performance.now();
      if (!matchesKey(data, "escape") && !matchesKey(data, "ctrl+c")) return false;
      dialog.answer.resolve(undefined);
      if (!isPicker) this.onDismiss();
      return true;
    }
    // What was just sent is no longer being typed.
    this.#typedAt = matchesKey(data, "enter") ? 0 : performance.now();
    if (!matchesKey(data, "ctrl+c")) this.status.hint = undefined;
    const [, act] = Object.entries(this.keys).find(([key]) => matchesKey(data, key as KeyId)) ?? [];
    if (!act || act() === false) return false;
    this.draw();
    return true;
  }
}
