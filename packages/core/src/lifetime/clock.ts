import { timerMs } from "@pi-host/support/waiting";

/** A running timeout. */
export interface Countdown {
  restart(): void;
  clear(): void;
}

/** Adds the owners whose timers stand still during one wait. */
export type Waiting = (owners: Set<object>) => void;

interface Timer {
  readonly owners: readonly (object | undefined)[];
  remainingMs: number;
  resumedAt: number;
  /** Absent while it stands still. */
  handle?: NodeJS.Timeout;
  expire(): void;
}

/** A session's timeouts. Each stands still while one of its owners waits for an answer. */
export class Clock {
  readonly #timers = new Set<Timer>();
  readonly #waits = new Set<{ readonly waiting: Waiting }>();
  #stopped = new Set<object>();

  start(timeoutMs: number, owners: Timer["owners"], onExpiry: () => void): Countdown {
    const timer: Timer = {
      owners,
      remainingMs: timeoutMs,
      resumedAt: 0,
      expire: () => {
        this.#timers.delete(timer);
        onExpiry();
      },
    };
    this.#timers.add(timer);
    this.#adjust(timer);
    return {
      restart: () => {
        if (!this.#timers.has(timer)) return;
        this.#pause(timer);
        timer.remainingMs = timeoutMs;
        this.#adjust(timer);
      },
      clear: () => {
        clearTimeout(timer.handle);
        this.#timers.delete(timer);
      },
    };
  }

  /** Without `waiting`, every timer stands still. */
  async stoppedDuring<Answer>(
    question: () => Promise<Answer>,
    waiting: Waiting = (owners) => void owners.add(this),
  ): Promise<Answer> {
    const wait = { waiting };
    this.#waits.add(wait);
    this.review();
    try {
      return await question();
    } finally {
      this.#waits.delete(wait);
      this.review();
    }
  }

  /** Call it when who is waiting may have changed. */
  review(): void {
    if (this.#waits.size === 0 && this.#stopped.size === 0) return;
    this.#stopped = new Set();
    for (const { waiting } of this.#waits) waiting(this.#stopped);
    for (const timer of this.#timers) this.#adjust(timer);
  }

  #adjust(timer: Timer): void {
    const stopped = this.#stopped;
    if (stopped.size > 0 && [this, ...timer.owners].some((owner) => owner && stopped.has(owner))) {
      this.#pause(timer);
    } else if (!timer.handle) {
      timer.resumedAt = performance.now();
      timer.handle = setTimeout(timer.expire, timerMs(timer.remainingMs));
    }
  }

  #pause(timer: Timer): void {
    if (!timer.handle) return;
    clearTimeout(timer.handle);
    timer.handle = undefined;
    timer.remainingMs -= performance.now() - timer.resumedAt;
  }
}
