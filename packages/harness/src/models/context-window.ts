/** Less than this holds no system prompt with its tools, so a guess never goes below it. */
const SMALLEST_GUESS = 4_096;
/** A request that overflowed says only that the window is smaller. Each further one lowers the guess again. */
const GUESS_SHARE = 3 / 4;
/** Below this, the instructions and a few files fill the window, and the model spends its time on summaries. */
const SMALLEST_USEFUL = 16_000;

/** How many tokens a model holds: what its entry says, until its server shows otherwise. */
export class ContextWindow {
  tokens: number;
  /** Whether `tokens` is only our default, or was worked out from the size of a request. */
  isGuess: boolean;
  /** The size of which the user has last been told. */
  told?: number;
  readonly #configured: number;

  /** Only an entry's size is a limit that the server cannot raise. */
  constructor(tokens: number, source: "default" | "server" | "entry") {
    this.tokens = tokens;
    this.isGuess = source === "default";
    this.#configured = source === "entry" ? tokens : Number.POSITIVE_INFINITY;
  }

  get isTooSmall(): boolean {
    return this.tokens < SMALLEST_USEFUL;
  }

  /** An error has named its size. */
  is(tokens: number): void {
    this.tokens = Math.min(this.tokens, tokens);
    this.isGuess = false;
  }

  /** The server has been asked. It may have been started again with more. */
  measured(tokens: number): void {
    this.tokens = Math.min(this.#configured, tokens);
    this.isGuess = false;
  }

  /** A request of about this size did not fit. */
  isBelow(tokens: number): void {
    const guess = Math.floor(tokens * GUESS_SHARE);
    if (this.isGuess && guess >= SMALLEST_GUESS) this.tokens = Math.min(this.tokens, guess);
  }
}
