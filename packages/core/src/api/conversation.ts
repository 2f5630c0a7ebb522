import type { Disposer } from "../data/extension.ts";
import type { Content, CustomMessageInput } from "../data/messages.ts";
import type { PlanItem, Resources, SessionEntry, SessionOptions, StoredSession } from "../data/session.ts";

/**
 * When a message sent during a run reaches the model: before its next request (`steer`), once it would otherwise stop
 * (`followUp`), or with the user's next prompt (`nextTurn`).
 */
export type Delivery = "steer" | "followUp" | "nextTurn";

/** The conversation that a system prompt is for: the session's own, or a subagent's. */
export interface PromptAudience {
  /** The names of the tools that it is offered. */
  readonly tools: readonly string[];
  /** The client has put instructions of its own in place of the built-in ones. */
  readonly isReplaced?: boolean;
}

/** The conversation: the system prompt, messages and what the session remembers. */
export interface ConversationAPI {
  /** The session's id. */
  readonly sessionId: string;

  /**
   * Adds a section to the system prompt. A function is called before every turn, after the barriers. A paragraph
   * that changes is told at the end of the conversation, so providers' caches hold. Empty text leaves the section out.
   * @keywords instructions, guidelines, rules, conventions, persona, style, language
   * @tasks tell the model how to behave; make the model always follow a rule; extend the system prompt
   * @example
   * pi.addPromptSection("tests", "Run the tests before you say that a change works.");
   */
  addPromptSection(
    id: string,
    text: string | ((audience: PromptAudience) => string | undefined | Promise<string | undefined>),
  ): Disposer;

  /**
   * Adds a message that the model reads. No run starts outside a prompt: with `triggerTurn`, a command's prompt stays
   * open for the run, and otherwise a message sent while idle waits for the next prompt.
   * @keywords inject, custom, hidden, reminder, steer
   * @tasks give the model information in the middle of a run
   * @example
   * pi.sendMessage({ customType: "ci", content: "The build on main is failing." }, { deliverAs: "nextTurn" });
   */
  sendMessage(message: CustomMessageInput, options?: { triggerTurn?: boolean; deliverAs?: Delivery }): void;

  /**
   * Sends a message as the user. From a command it starts a run; while idle it waits for the next prompt.
   * @keywords prompt, submit, queue, follow-up, continue
   * @tasks start a run from a command; keep the agent working
   * @example
   * pi.registerCommand("review", { handler: () => pi.sendUserMessage("Review the uncommitted changes.") });
   */
  sendUserMessage(content: string | Content[], options?: { deliverAs?: Exclude<Delivery, "nextTurn"> }): void;

  /**
   * Keeps the current run open after `agent_end` until the disposer is called, and shows `label` to the user. Steering
   * or a message with `triggerTurn` continues the run. Cancel, a new prompt, a reload or `limits.holdMs` (600 s) ends
   * the wait. While idle, and for a child, it does nothing.
   * @keywords background, watcher, pending, linger, job
   * @tasks keep the run open for background work; report a late result to the model
   * @example
   * pi.on("agent_end", () => {
   *   const release = pi.holdRun("the build");
   *   void pi.exec("make", []).then(({ code, stderr }) => {
   *     if (code !== 0) pi.sendMessage({ customType: "build", content: stderr }, { triggerTurn: true });
   *   }).finally(release);
   * });
   */
  holdRun(label: string): Disposer;

  /**
   * Replaces the plan that the editor shows. It is kept with the session, and goes back with the conversation.
   * @keywords todo, checklist, steps, progress
   * @tasks show a task list in the editor
   * @example
   * pi.setPlan([{ content: "Find the cause", status: "completed" }, { content: "Fix it", status: "in_progress" }]);
   */
  setPlan(items: readonly PlanItem[]): void;

  /**
   * Stores JSON data in the session's log, hidden from the model. Read it back with `ctx.sessionManager`.
   * @keywords persist, state, save, remember, resume
   * @tasks keep state across a reload or resume; store data in the session
   * @example
   * pi.appendEntry("bookmark", { path: "src/main.ts" });
   */
  appendEntry(customType: string, data?: unknown): void;

  /**
   * Sets the session's title.
   * @keywords rename, title, label
   * @tasks name the session
   * @example
   * pi.on("input", ({ text }) => void (pi.getSessionName() ?? pi.setSessionName(text.slice(0, 60))));
   */
  setSessionName(name: string): void;

  /** The session's title. */
  getSessionName(): string | undefined;

  /** This session's switches for compaction and queued messages. */
  getSessionOptions(): SessionOptions;

  /**
   * Changes this session's switches.
   * @keywords autoCompact, steering, queue
   * @tasks turn automatic compaction off
   * @example
   * pi.setSessionOptions({ autoCompact: false });
   */
  setSessionOptions(changes: Partial<SessionOptions>): void;

  /**
   * Collects the skill and prompt paths of extension packages and of `resources_discover` handlers.
   * @keywords templates
   * @tasks list where skills and prompt templates are
   */
  discoverResources(): Promise<Resources>;

  /**
   * Lists the stored sessions of this project in which something was said, newest first. This session is among them.
   * @keywords history, earlier, previous, past, threads, memory
   * @tasks list earlier sessions
   * @example
   * const earlier = (await pi.listSessions()).filter(({ id }) => id !== pi.sessionId);
   */
  listSessions(): Promise<StoredSession[]>;

  /**
   * Reads one of this project's sessions, and changes nothing. It gives the entries of its current branch, oldest
   * first, so what was undone is left out. Any other id rejects with `invalid_argument`.
   * @keywords history, earlier, previous, past, transcript, memory, recall
   * @tasks search earlier sessions; remember what was said in a past conversation
   * @example
   * const [latest] = await pi.listSessions();
   * const entries = latest ? await pi.readSession(latest.id) : [];
   */
  readSession(id: string): Promise<readonly SessionEntry[]>;
}
