import type { Limits } from "../limits.ts";

/** Shows the end of a growing text: the first change at once, then at most one update in each interval. */
export class LiveOutput {
  readonly #show: (text: string) => void;
  readonly #limits: Limits;
  #tail = "";
  #changed = false;
  #pause?: NodeJS.Timeout;

  constructor(show: (text: string) => void, limits: Limits) {
    this.#show = show;
    this.#limits = limits;
  }

  append(chunk: string): void {
    this.#tail = (this.#tail + chunk).slice(-this.#limits.liveOutputCharacters);
    this.#changed = true;
    if (!this.#pause) this.#flush();
  }

  stop(): void {
    clearTimeout(this.#pause);
  }

  #flush(): void {
    this.#pause = undefined;
    if (!this.#changed) return;
    this.#changed = false;
    this.#show(this.#tail.toWellFormed());
    this.#pause = setTimeout(() => this.#flush(), this.#limits.liveOutputMs);
  }
}
