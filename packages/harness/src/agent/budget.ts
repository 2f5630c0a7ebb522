import type { PromptLimits } from "../contract.ts";
import { HarnessError } from "../errors.ts";

/** What one prompt may still use. The main conversation, its children and its completions all draw on it. */
export class Budget {
  /** The limit that first kept a request from being made. */
  reached?: "max_turns" | "max_cost";
  readonly #limits: PromptLimits;
  readonly #sessionCost: () => number;
  readonly #costBefore: number;
  #turns = 0;

  constructor(limits: PromptLimits, sessionCost: () => number) {
    this.#limits = limits;
    this.#sessionCost = sessionCost;
    this.#costBefore = sessionCost();
  }

  get isSpent(): boolean {
    const { maxCost } = this.#limits;
    return maxCost !== undefined && this.#sessionCost() - this.#costBefore >= maxCost;
  }

  /** Counts the turn as it allows it, so that children which run side by side cannot both take the last one. */
  takeTurn(): boolean {
    const isOutOfTurns = this.#turns >= (this.#limits.maxTurns ?? Number.POSITIVE_INFINITY);
    if (!this.isSpent && !isOutOfTurns) {
      this.#turns++;
      return true;
    }
    this.reached ??= this.isSpent ? "max_cost" : "max_turns";
    return false;
  }

  /** For a request that is no turn, and so counts only by its cost. */
  expectUnspent(): void {
    if (!this.isSpent) return;
    this.reached ??= "max_cost";
    const message = `The model was not asked: this prompt has reached its cost limit of $${this.#limits.maxCost}.`;
    throw new HarnessError("invalid_request", message);
  }
}

export function checkPromptLimits({ maxTurns, maxCost }: PromptLimits): void {
  if (maxTurns !== undefined && !(Number.isInteger(maxTurns) && maxTurns > 0)) {
    throw new HarnessError("invalid_request", "maxTurns must be a whole number above 0");
  }
  if (maxCost !== undefined && !(Number.isFinite(maxCost) && maxCost > 0)) {
    throw new HarnessError("invalid_request", "maxCost must be a number above 0");
  }
}
