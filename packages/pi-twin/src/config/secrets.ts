import type { McpServerConfig } from "@earendil-works/pi-coding-agent";

// A secret is hidden in every message of the process, so hiding `true`, a path or a package's name would garble them.
const MIN_SECRET_LENGTH = 8;
const PATH = /^(~|\.\.?|\/[a-z]+|\/Users)(\/|$)|^[A-Za-z]:\\/;
/** One word with a digit, unlike most file and package names. */
const TOKEN = /^(?=.*\d)[\w+=-]+$/;
const SECRET_OPTION = /^-.*(key|token|secret|password|header)$/i;
const VARIABLE = /\$\{?(\w+)/g;

/** The values of a server's entry that may be credentials, with those of the variables that it names. */
export function secretsOf(config: McpServerConfig): string[] {
  const written =
    "url" in config
      ? [...Object.values(config.headers ?? {}), config.oauth?.clientSecret ?? "", ...secretsOfUrl(config.url)]
      : [...Object.values(config.env ?? {}), ...secretsOfArguments(config.args ?? [])];
  const variables = written.flatMap((value) =>
    [...value.matchAll(VARIABLE)].map(([, name = ""]) => process.env[name] ?? ""),
  );
  return [...written, ...variables]
    .map((value) => value.replace(/^(Authorization: *)?(Bearer|Basic|Token) /i, ""))
    .filter((value) => value.length >= MIN_SECRET_LENGTH && !PATH.test(value));
}

function secretsOfUrl(address: string): string[] {
  const url = URL.parse(address);
  if (!url) return [];
  return [url.password, ...url.searchParams.values(), ...url.pathname.split("/").filter((part) => TOKEN.test(part))];
}

function secretsOfArguments(args: readonly string[]): string[] {
  const words = args.flatMap((arg) => /^(-[\w-]+)=(.*)$/s.exec(arg)?.slice(1) ?? arg);
  return words.flatMap((word, index) =>
    TOKEN.test(word) || SECRET_OPTION.test(words[index - 1] ?? "") ? word : secretsOfUrl(word),
  );
}
