import type { McpServerConfig } from "@earendil-works/pi-coding-agent";

/** Hiding shorter values, such as `true` or `debug`, would garble messages and protect nothing. */
const MIN_SECRET_LENGTH = 8;
const VARIABLE = /\$\{?(\w+)/g;
/** An option, a path or a package, which a message about a failed start has to show. */
const PLAIN_ARGUMENT = /^[-@.~/]|^[a-z]:\\|^[a-z-]+$/i;

/** The values of a server's entry that may be credentials, with those of the variables that it names. */
export function secretsOf(config: McpServerConfig): string[] {
  const written =
    "url" in config
      ? [...Object.values(config.headers ?? {}), config.oauth?.clientSecret ?? "", ...partsOf(config.url)]
      : [...Object.values(config.env ?? {}), ...valuesOf(config.args ?? [])];
  const variables = written.flatMap((value) => [...value.matchAll(VARIABLE)].map(([, name = ""]) => process.env[name]));
  return [...written.map((value) => value.replace(/^(Bearer|Basic|Token) /i, "")), ...variables].filter(
    (value): value is string => value !== undefined && value.length >= MIN_SECRET_LENGTH,
  );
}

function partsOf(address: string): string[] {
  const url = URL.parse(address);
  return url ? [url.password, ...url.searchParams.values(), ...valuesOf(url.pathname.split("/"))] : [];
}

function valuesOf(words: readonly string[]): string[] {
  return words.map((word) => word.replace(/^-[\w-]+=/, "")).filter((word) => !PLAIN_ARGUMENT.test(word));
}
