import {
  errorMessage,
  type HookPayload,
  type Notice,
  type NoticeLevel,
  oneLine,
  type ProcessScope,
  untilAborted,
} from "@pi-host/core";
import type { Dialogs } from "@pi-host/core/host";
import type TypedEmitter from "typed-emitter";
import type { HarnessClient, HarnessEvents, SessionUpdate } from "../contract.ts";
import type { Lifecycle } from "../lifecycle.ts";

export interface ScreenParts {
  readonly client: HarnessClient;
  /** Reaches the listeners of `AgentHarness.on`. */
  readonly events: Pick<TypedEmitter<HarnessEvents>, "emit">;
  readonly lifecycle: Lifecycle;
  readonly scope: ProcessScope;
  /** Called as the user is asked about a call or for trust. Core tells of extensions' dialogs itself. */
  userWaits(question: HookPayload<"user_waiting">): void;
}

const DIALOG_KINDS = ["confirm", "select", "input", "form", "openUrl"] as const;

/** The client, with each of its questions told to `userWaits`. An embedder's may be a class with private fields. */
function announcingQuestions({ client, userWaits }: ScreenParts): HarnessClient {
  const get = (_target: object, key: keyof HarnessClient): unknown => {
    const member = client[key];
    if (typeof member !== "function") return member;
    return (...args: [{ title: string }]) => {
      if (key === "requestTrust") userWaits({ kind: "trust", title: args[0].title });
      if (key === "requestPermission" && !client.unattended) userWaits({ kind: "permission", title: args[0].title });
      return Reflect.apply(member, client, args);
    };
  };
  return new Proxy({}, { get });
}

/** The one way to the user: whatever a session shows or asks passes here. */
export class Screen {
  readonly #parts: ScreenParts;
  readonly #client: HarnessClient;
  /** The events whose listener has thrown. The user is told once for each. */
  readonly #failedEvents = new Set<keyof HarnessEvents>();

  constructor(parts: ScreenParts) {
    this.#parts = parts;
    this.#client = announcingQuestions(parts);
  }

  /** What the client can do now. That is nothing until it knows the session. */
  get client(): HarnessClient {
    return this.#parts.lifecycle.phase === "shown" ? this.#client : {};
  }

  /** The client's dialogs. One from an extension's timer may come before the client knows the session, and waits. */
  get dialogs(): Dialogs | undefined {
    const { client, lifecycle } = this.#parts;
    const { dialogs } = client;
    if (!dialogs) return undefined;
    const waiting = DIALOG_KINDS.flatMap((kind) => {
      const show = dialogs[kind]?.bind(dialogs) as ((question: unknown, signal: AbortSignal) => unknown) | undefined;
      if (!show) return [];
      const ask = (question: unknown, signal: AbortSignal) =>
        untilAborted(lifecycle.shown, signal).then(() => show(question, signal));
      return [[kind, ask] as const];
    });
    return Object.fromEntries(waiting);
  }

  update(update: SessionUpdate): void {
    this.announce("update", update);
  }

  /** A notice of the harness's own. */
  notify(text: string, level: NoticeLevel): void {
    const { lifecycle, scope } = this.#parts;
    if (!lifecycle.closing.aborted) this.showNotice({ text: scope.redact(text), level });
  }

  /** A notice whose secrets are already removed. Unlike a change, it is sent while the session loads too. */
  showNotice(notice: Notice): void {
    this.#parts.events.emit("notice", notice);
  }

  /** Tells of a change. While the session loads there is none: the client reads the first state afterwards. */
  announce<Event extends keyof HarnessEvents>(event: Event, ...args: Parameters<HarnessEvents[Event]>): void {
    if (this.#parts.lifecycle.phase !== "loading") this.#parts.events.emit(event, ...args);
  }

  listenerFailed(event: keyof HarnessEvents, error: unknown): void {
    if (this.#failedEvents.has(event)) return;
    this.#failedEvents.add(event);
    const problem = `A listener of the harness's "${event}" event threw`;
    this.#parts.scope.logger("harness").error(problem, error);
    this.notify(`${problem}: ${oneLine(errorMessage(error), 300)}`, "error");
  }
}
