import {
  type Component,
  CURSOR_MARKER,
  decodePrintableKey,
  type Focusable,
  fuzzyFilter,
  Input,
  matchesKey,
} from "@earendil-works/pi-tui";
import type { Choice } from "@pi-host/harness";
import { spelledOut } from "../terminal/text.ts";
import { clean, row, rows, STYLE } from "./style.ts";

const VISIBLE_CHOICES = 8;

/** A question in the editor's place. Escape is the screen's to handle. */
export abstract class Dialog<Answer> implements Component, Focusable {
  focused = false;
  readonly answer: PromiseWithResolvers<Answer | undefined> = Promise.withResolvers();
  readonly #title: string;

  constructor(title: string) {
    this.#title = spelledOut(title).replaceAll("\t", "    ");
  }

  abstract handleInput(data: string): void;
  protected abstract body(width: number): string[];

  invalidate(): void {}

  render(width: number): string[] {
    const rule = STYLE.warning("─".repeat(width));
    const inside = [...rows(this.#title, width, STYLE.bold), ...this.body(width)];
    return [rule, ...inside.map((each) => row(each, width)), rule];
  }
}

function moved(data: string, index: number, length: number): number | undefined {
  if (matchesKey(data, "up")) return (index + length - 1) % length;
  return matchesKey(data, "down") ? (index + 1) % length : undefined;
}

function choiceRows({ name, description }: Choice, isAt: boolean, key: string, width: number): string[] {
  const first = isAt ? STYLE.accent(`→ ${key}`) : `  ${key}`;
  const about = description ? STYLE.dim(`  ${clean(description)}`) : "";
  // Only the choice that Enter would take needs all its words.
  if (!isAt) return [first + clean(name) + about];
  return rows(STYLE.accent(clean(name)) + about, width, STYLE.plain, first);
}

/** A few answers, each with its key. The first is the safe one, where Enter starts. */
export class KeyDialog<Id extends string> extends Dialog<Id> {
  readonly #choices: [key: string, choice: Choice<Id>][];
  #index = 0;
  /** A letter that is no answer shows that the user is writing something else. */
  #isTyping = false;

  constructor(title: string, choices: Readonly<Record<string, Choice<Id>>>) {
    super(title);
    this.#choices = Object.entries(choices);
  }

  handleInput(data: string): void {
    const next = moved(data, this.#index, this.#choices.length);
    if (next !== undefined) {
      this.#index = next;
      this.#isTyping = false;
    } else if (matchesKey(data, "enter")) this.answer.resolve(this.#choices[this.#index]?.[1].id);
    else this.#press((decodePrintableKey(data) ?? data).toLowerCase());
  }

  #press(typed: string): void {
    const at = this.#choices.findIndex(([key]) => key === typed);
    this.#isTyping ||= at === -1 && typed.length === 1;
    this.#index = this.#isTyping ? 0 : Math.max(at, 0);
    // An answer that lasts is only pointed at, and needs Enter too.
    if (at !== -1 && !this.#isTyping && "yn?".includes(typed)) this.answer.resolve(this.#choices[at]?.[1].id);
  }

  protected body(width: number): string[] {
    const choices = this.#choices.flatMap(([key, choice], at) => {
      const first = at === this.#index ? STYLE.accent(`→ ${key}  `) : `  ${STYLE.dim(key)}  `;
      return rows(clean(choice.name), width, at === this.#index ? STYLE.accent : STYLE.plain, first);
    });
    return this.#isTyping ? [...choices, STYLE.dim("Choose with the arrows and Enter.")] : choices;
  }
}

/** One of a list, which typing narrows. With `ticked`, Space picks several, and the answer is all of them. */
export class ListDialog<Id extends string> extends Dialog<Id[]> {
  readonly #choices: readonly Choice<Id>[];
  readonly #ticked?: Set<Id>;
  readonly #search = new Input({ prompt: "", placeholder: "Type to search", placeholderStyle: STYLE.dim });
  #matches: readonly Choice<Id>[];
  #index: number;

  constructor(title: string, choices: readonly Choice<Id>[], options: { at?: string; ticked?: readonly Id[] } = {}) {
    super(title);
    this.#choices = choices;
    this.#matches = choices;
    this.#ticked = options.ticked && new Set(options.ticked);
    this.#index = Math.max(
      choices.findIndex(({ id }) => id === options.at),
      0,
    );
  }

  handleInput(data: string): void {
    const current = this.#matches[this.#index]?.id;
    const ticked = this.#ticked;
    const next = moved(data, this.#index, Math.max(this.#matches.length, 1));
    if (next !== undefined) this.#index = next;
    else if (ticked && matchesKey(data, "space")) {
      if (current !== undefined && !ticked.delete(current)) ticked.add(current);
    } else if (matchesKey(data, "enter")) {
      if (ticked) this.answer.resolve(this.#choices.map(({ id }) => id).filter((id) => ticked.has(id)));
      else if (current !== undefined) this.answer.resolve([current]);
    } else {
      this.#search.handleInput(data);
      const query = this.#search.getValue();
      const isNamed = ({ id, name }: Choice): boolean =>
        [id, name].some((each) => each.toLowerCase() === query.toLowerCase());
      const near = fuzzyFilter([...this.#choices], query, ({ name, description = "" }) => `${name} ${description}`);
      this.#matches = [...new Set([...this.#choices.filter(isNamed), ...near])];
      this.#index = 0;
    }
  }

  protected body(width: number): string[] {
    const { length } = this.#matches;
    const start = Math.max(Math.min(this.#index - VISIBLE_CHOICES / 2, length - VISIBLE_CHOICES), 0);
    const shown = this.#matches.slice(start, start + VISIBLE_CHOICES).flatMap((choice, at) => {
      const box = this.#ticked ? `[${this.#ticked.has(choice.id) ? "x" : " "}] ` : "";
      return choiceRows(choice, start + at === this.#index, box, width);
    });
    const isLong = this.#choices.length > VISIBLE_CHOICES;
    const notes = [length > VISIBLE_CHOICES && `${this.#index + 1} of ${length}`, this.#ticked && "Space ticks"];
    const note = length === 0 ? "Nothing matches." : notes.filter(Boolean).join(" · ");
    this.#search.focused = this.focused;
    const search = isLong || this.#search.getValue() ? this.#search.render(width) : [];
    return [...search, ...shown, ...(note ? [STYLE.dim(`  ${note}`)] : [])];
  }
}

export class TextDialog extends Dialog<string> {
  readonly #input: Input;
  readonly #isSecret: boolean;

  constructor(title: string, { secret = false, placeholder = "", value = "" }: TextOptions) {
    super(title);
    this.#isSecret = secret;
    this.#input = new Input({ prompt: "› ", placeholder: clean(placeholder), placeholderStyle: STYLE.dim });
    this.#input.setValue(clean(value));
    this.#input.onSubmit = this.answer.resolve;
  }

  handleInput(data: string): void {
    this.#input.handleInput(data);
  }

  protected body(width: number): string[] {
    this.#input.focused = this.focused;
    if (!this.#isSecret) return this.#input.render(width);
    const dots = Math.min(this.#input.getValue().length, Math.max(width - 3, 0));
    return [`› ${"•".repeat(dots)}${CURSOR_MARKER}`];
  }
}

export interface TextOptions {
  readonly secret?: boolean;
  readonly placeholder?: string;
  readonly value?: string;
}
