import { timerMs } from "@pi-host/support/waiting";
import type { ExtensionSource } from "../api/extension-api.ts";
import type { ExtensionIdentity, ExtensionInfo, Logger } from "../data/extension.ts";
import { errorMessage } from "../errors.ts";
import { Lifetime } from "../lifetime/lifetime.ts";
import { oneLine } from "../support/text.ts";
import type { Author } from "./attribution.ts";
import { Backlog } from "./backlog.ts";
import { placeOf } from "./error-place.ts";
import type { Invocation } from "./invocation.ts";
import type { SessionScope } from "./session-scope.ts";
import type { Requester } from "./shared-resources.ts";

const MAX_CAUSE_LENGTH = 500;
const MAX_DISTINCT_FAILURES = 50;

/** One extension in one session: who it is, how long it lives, and what has gone wrong with it. */
export class Extension implements Author {
  readonly name: string;
  readonly identity: ExtensionIdentity;
  readonly session: SessionScope;
  /** Its place in the load order. */
  readonly order: number;
  readonly lifetime: Lifetime = new Lifetime((error) => this.report("failed in a cleanup", error));
  readonly log: Logger;
  readonly ignoredCalls: Set<string> = new Set();
  readonly backlog: Backlog = new Backlog();
  /** A sandbox's calls in flight. No async context leads through a sandbox, so when one of them waits, all do. */
  readonly sandboxedCalls: Set<Invocation> = new Set();
  state: ExtensionInfo["state"] = "activating";
  timeSpentMs = 0;
  readonly #awaitingActivation: ((succeeded: boolean) => void)[] = [];
  readonly #failures = new Map<string, { message: string; count: number }>();

  constructor({ activate: _, ...identity }: ExtensionSource, session: SessionScope, order: number) {
    this.name = identity.name;
    this.identity = Object.freeze(identity);
    this.session = session;
    this.order = order;
    this.log = session.process.logger(identity.name);
  }

  get asRequester(): Requester {
    return { author: this, sessionId: this.session.bridge.sessionId, waitMs: timerMs(this.session.limits.cleanupMs) };
  }

  get failures(): ExtensionInfo["failures"] {
    return [...this.#failures.values()].map((failure) => ({ ...failure }));
  }

  /** Adds the owners of the timers that stand still during any question of this extension. */
  addWaiting(owners: Set<object>): void {
    if (owners.has(this)) return;
    owners.add(this);
    for (const call of this.sandboxedCalls) call.addWaiting(owners);
  }

  /** Calls `settle` when the activation is over, or at once when it already is. */
  afterActivation(settle: (succeeded: boolean) => void): void {
    if (this.state === "activating") this.#awaitingActivation.push(settle);
    else settle(this.state === "running");
  }

  finishActivation(succeeded: boolean): void {
    if (succeeded) this.state = "running";
    // Undone in reverse, as cleanups are.
    const waiting = this.#awaitingActivation.splice(0);
    for (const settle of succeeded ? waiting : waiting.reverse()) {
      try {
        settle(succeeded);
      } catch (error) {
        this.report("could not write to the session", error);
      }
    }
  }

  /**
   * Logs and counts a failure, and returns the line that names this extension, the `problem` and the cause.
   * The same problem with another cause counts as the same failure.
   */
  record(problem: string, error?: unknown): string {
    const cause =
      error === undefined ? "" : `: ${oneLine(this.session.forUser(errorMessage(error)), MAX_CAUSE_LENGTH)}`;
    const message = `Extension ${this.name} ${problem}${cause}`;
    const known = this.#failures.get(problem);
    if (known) known.count++;
    else if (this.#failures.size < MAX_DISTINCT_FAILURES) this.#failures.set(problem, { message, count: 1 });
    this.log.error(problem, error);
    return message;
  }

  /** What `record` returned, with the line of this extension that threw and where the whole stack is. */
  forAuthor(message: string, error: unknown): string {
    const { source, builtin } = this.identity;
    const place = source && !builtin ? placeOf(error, source) : undefined;
    if (!place) return message;
    const { logPath } = this.session.process;
    return logPath ? `${message} (at ${place}; the stack is in ${logPath})` : `${message} (at ${place})`;
  }

  /** Records a failure and tells the user: the first time, not once a call. */
  report(problem: string, error?: unknown): string {
    const isNew = !this.#failures.has(problem) && this.#failures.size < MAX_DISTINCT_FAILURES;
    const message = this.record(problem, error);
    if (isNew) this.session.notify(this.forAuthor(message, error), "error", this.name);
    return message;
  }

  reportStray(error: unknown): void {
    this.report("threw from a timer or a promise that nothing awaits", error);
  }
}
