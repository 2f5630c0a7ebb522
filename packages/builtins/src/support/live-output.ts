import type { Limits } from "../limits.ts";

/** What a running command has written. */
export interface Progress {
  /** The end of all of it. */
  readonly tail: string;
  /** The lines that are new. They are whole, so that no secret or escape sequence is cut in two. */
  readonly appended: string;
}

/** Shows a growing text: the first change at once, then at most one update in each interval. */
export class LiveOutput {
  readonly #show: (progress: Progress) => void;
  readonly #limits: Limits;
  #tail = "";
  #unsent = "";
  #hasGap = false;
  #changed = false;
  #pause?: NodeJS.Timeout;

  constructor(show: (progress: Progress) => void, limits: Limits) {
    this.#show = show;
    this.#limits = limits;
  }

  append(chunk: string): void {
    const { liveOutputCharacters, appendedCharacters } = this.#limits;
    this.#tail = (this.#tail + chunk).slice(-liveOutputCharacters);
    this.#hasGap ||= this.#unsent.length + chunk.length > appendedCharacters;
    this.#unsent = (this.#unsent + chunk).slice(-appendedCharacters);
    this.#changed = true;
    if (!this.#pause) this.#flush();
  }

  /** Shows what is left, and then `ending` on a line of its own. */
  stop(ending = ""): void {
    clearTimeout(this.#pause);
    if (ending) this.#unsent += `${/[^\n]$/.test(this.#tail) ? "\n" : ""}${ending}\n`;
    if (this.#unsent !== "") this.#send(this.#unsent.length);
  }

  #flush(): void {
    this.#pause = undefined;
    if (!this.#changed) return;
    this.#changed = false;
    this.#send(this.#unsent.lastIndexOf("\n") + 1);
    this.#pause = setTimeout(() => this.#flush(), this.#limits.liveOutputMs);
  }

  #send(length: number): void {
    let appended = this.#unsent.slice(0, length);
    this.#unsent = this.#unsent.slice(length);
    if (this.#hasGap && appended !== "") {
      appended = `[Some output is left out here.]\n${appended.slice(appended.indexOf("\n") + 1)}`;
      this.#hasGap = false;
    }
    this.#show({ tail: this.#tail.toWellFormed(), appended: appended.toWellFormed() });
  }
}
