/** Node fires a longer timer at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** A delay that Node's timers take as it is meant. */
export function timerMs(wantedMs: number): number {
  return Math.min(Math.max(Math.ceil(wantedMs), 0), MAX_TIMER_MS);
}

/** A running timeout. */
export interface Countdown {
  restart(): void;
  clear(): void;
}

interface Timer {
  remainingMs: number;
  resumedAt: number;
  handle?: NodeJS.Timeout;
  expire(): void;
}

/** A session's timeouts. They all stand still while the user is being asked something. */
export class Clock {
  readonly #timers = new Set<Timer>();
  #openQuestions = 0;

  start(timeoutMs: number, onExpiry: () => void): Countdown {
    const timer: Timer = {
      remainingMs: timeoutMs,
      resumedAt: 0,
      expire: () => {
        this.#timers.delete(timer);
        onExpiry();
      },
    };
    this.#timers.add(timer);
    this.#resume(timer);
    return {
      restart: () => {
        if (!this.#timers.has(timer)) return;
        clearTimeout(timer.handle);
        timer.remainingMs = timeoutMs;
        this.#resume(timer);
      },
      clear: () => {
        clearTimeout(timer.handle);
        this.#timers.delete(timer);
      },
    };
  }

  async stoppedDuring<Answer>(question: () => Promise<Answer>): Promise<Answer> {
    if (this.#openQuestions++ === 0) {
      for (const timer of this.#timers) {
        clearTimeout(timer.handle);
        timer.remainingMs -= performance.now() - timer.resumedAt;
      }
    }
    try {
      return await question();
    } finally {
      if (--this.#openQuestions === 0) for (const timer of this.#timers) this.#resume(timer);
    }
  }

  #resume(timer: Timer): void {
    if (this.#openQuestions > 0) return;
    timer.resumedAt = performance.now();
    timer.handle = setTimeout(timer.expire, timerMs(timer.remainingMs));
  }
}
