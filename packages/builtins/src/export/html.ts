import { escapeHtml } from "../support/markup.ts";

/** Text that is HTML already. Anything else is escaped as it enters a page. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

export type Fragment = Html | string | undefined | false | readonly Fragment[];

function render(fragment: Fragment): string {
  if (fragment instanceof Html) return fragment.markup;
  if (Array.isArray(fragment)) return fragment.map(render).join("");
  return fragment ? escapeHtml(String(fragment)) : "";
}

/** A template tag that keeps every inserted string text. */
export function html(parts: TemplateStringsArray, ...fragments: Fragment[]): Html {
  return new Html(parts.map((part, index) => part + render(fragments[index])).join(""));
}
