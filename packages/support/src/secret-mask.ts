import { escapeRegExp } from "./text.ts";

/** Hiding a shorter value would garble ordinary text and protect nothing. */
const MIN_SECRET_LENGTH = 4;

/** What stands in the place of a secret. */
export const MASK = "[redacted]";

/** Replaces known secrets in text. It needs nothing of Node, so it also runs in the sandbox. */
export class SecretMask {
  readonly #labels = new Map<string, string>();
  #pattern?: RegExp;

  /** Shows `label` for `secret` from now on, also where it was escaped for a URL or for JSON. */
  add(secret: string, label: string = MASK): void {
    if (secret.length < MIN_SECRET_LENGTH || this.#labels.get(secret) === label) return;
    const forms = [secret, encodeURIComponent(secret.toWellFormed()), JSON.stringify(secret).slice(1, -1)];
    for (const form of forms) this.#labels.set(form, label);
    this.#pattern = undefined;
  }

  apply(text: string): string {
    if (this.#labels.size === 0) return text;
    // Longest first, so that a secret which contains another is hidden whole.
    const longestFirst = (): string[] => [...this.#labels.keys()].sort((a, b) => b.length - a.length);
    this.#pattern ??= new RegExp(longestFirst().map(escapeRegExp).join("|"), "g");
    return text.replace(this.#pattern, (secret) => this.#labels.get(secret) ?? "");
  }
}
