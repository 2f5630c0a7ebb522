import type { StandardSchemaV1 } from "@standard-schema/spec";

/** An entry of `confine.domains`. */
export interface Domain {
  readonly text: string;
  /** As a URL spells it, and `*` stands for any text. */
  readonly host: string;
  readonly port?: number;
}

export interface Settings {
  readonly domains: readonly Domain[];
}

const FORM = "write a host such as registry.npmjs.org, *.example.com or localhost:4873, with no scheme or path";

/** A host as a resolver reads it. */
export function plainHost(name: string): string | undefined {
  return URL.parse(`http://${name}`)?.hostname.replace(/\.+$/, "");
}

function readDomain(given: unknown): Domain | undefined {
  const text = typeof given === "string" ? given.trim() : "";
  const [, name, port] = /^(\[[\da-f:.]+\]|[^\s/:@?#\\,]+)(?::([1-9]\d{0,4}))?$/i.exec(text) ?? [];
  const host = name && plainHost(name);
  if (!host || Number(port) > 65_535) return undefined;
  return { text, host, ...(port && { port: Number(port) }) };
}

function validate(given: unknown): StandardSchemaV1.Result<Settings> {
  const { domains = [], ...others } = Object(given);
  if (typeof given !== "object" || Object.keys(others).length > 0 || !Array.isArray(domains)) {
    return { issues: [{ message: 'write { "domains": [HOST, …] }' }] };
  }
  const read = domains.map(readDomain);
  const issues = read.flatMap((domain, index) => (domain ? [] : { message: FORM, path: ["domains", index] }));
  return issues.length > 0 ? { issues } : { value: { domains: read.filter((domain) => domain !== undefined) } };
}

/** Not zod's, which would be most of what the package loads at the start. */
export const settingsSchema: StandardSchemaV1<unknown, Settings> = {
  "~standard": { version: 1, vendor: "pi-confine", validate },
};
