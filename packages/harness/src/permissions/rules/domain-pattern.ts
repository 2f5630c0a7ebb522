import { matchesWildcard } from "@pi-host/support/wildcard";

/** The host of a web address, as a resolver reads it. */
export function hostOf(url: string): string | undefined {
  const parsed = URL.parse(url);
  if (parsed?.protocol !== "http:" && parsed?.protocol !== "https:") return undefined;
  return parsed.hostname.replace(/\.+$/, "");
}

/** What stands between the brackets of `WebFetch(…)`: `domain:example.com`, or `domain:*.example.com`. */
export class DomainPattern {
  readonly #pieces: readonly string[];

  /** Throws the reason why `text` is no pattern. */
  constructor(text: string) {
    const name = /^domain:\s*(\[[\da-f:.]+\]|[^\s/:@?#]+)$/i.exec(text)?.[1];
    const host = name && hostOf(`http://${name}`);
    if (!host) throw new Error("write WebFetch(domain:example.com), with no scheme, port or path");
    this.#pieces = host.split("*");
  }

  /** For an allow rule. */
  covers(url: string): boolean {
    const host = hostOf(url);
    return host !== undefined && matchesWildcard(this.#pieces, host);
  }

  /** For a deny or ask rule: also without a scheme, which a tool may add. */
  catches(url: string): boolean {
    return this.covers(url) || this.covers(`http://${url}`);
  }
}
