import { oneLine, PiHostError } from "@pi-host/core";
import { PERMISSIONS, type PermissionName, type PermissionRow, spelling } from "./table.ts";

/** One entry of a manifest's `permissions`. */
export interface Permission {
  readonly name: PermissionName;
  /** What follows the colon. A host is in lower case and in ASCII. */
  readonly argument?: string;
}

/** More than a person would read in an approval question. */
const MAX_PERMISSIONS = 32;
const MAX_LENGTH = 200;

const GRANTABLE = PERMISSIONS.filter((row) => row.name !== "none" && row.name !== "never");

function refuse(problem: string): never {
  throw new PiHostError("invalid_argument", problem);
}

/** `example.com`, `*.example.com` or `localhost:8080`, as a URL would hold it. */
function parseHost(text: string): string | undefined {
  const [, wildcard = "", host, port = ""] =
    /^(\*\.)?(\[[\da-f:]+\]|[^\s/:@?#*\\]+)(:[1-9]\d{0,4})?$/i.exec(text) ?? [];
  const hostname = host && URL.parse(`http://${host}${port}`)?.hostname;
  return hostname && (!wildcard || /^[^.]+\.[^.]/.test(hostname)) ? wildcard + hostname + port : undefined;
}

const matching = (pattern: RegExp) => (text: string) => pattern.exec(text)?.[0];

/** Printable ASCII only, so that the approval question shows what is granted. */
const ARGUMENTS: Partial<Record<string, { parse(text: string): string | undefined; example: string }>> = {
  net: { parse: parseHost, example: "net:api.example.com, net:*.example.com or net:localhost:8080" },
  exec: { parse: matching(/^[\w./\\:+@-]+$/), example: "exec:git" },
  env: { parse: matching(/^[a-z_]\w*$/i), example: "env:GITHUB_TOKEN" },
  hook: { parse: matching(/^[\w./:@-]+$/), example: "hook:deploy:before" },
};

function parseOne(entry: unknown): Permission {
  const shown = oneLine(JSON.stringify(entry) ?? "undefined", MAX_LENGTH);
  const [name, ...rest] = typeof entry === "string" && entry.length <= MAX_LENGTH ? entry.split(":") : [];
  const row = GRANTABLE.find((each) => each.name === name && (each.argument || rest.length === 0));
  if (!row) refuse(`Unknown permission ${shown}. The permissions are ${GRANTABLE.map(spelling).join(", ")}`);
  const rule = ARGUMENTS[row.name];
  if (!rule) return { name: name as PermissionName };
  const argument = rule.parse(rest.join(":"));
  if (!argument) refuse(`The permission ${shown} needs one ${row.argument}, as in ${rule.example}`);
  return { name: name as PermissionName, argument };
}

/** Checks a manifest's `permissions`, and throws an error that names the first bad entry. */
export function parsePermissions(list: unknown): Permission[] {
  if (!Array.isArray(list)) refuse('"permissions" must be a list, such as [] or ["fs.read"]');
  if (list.length > MAX_PERMISSIONS) refuse(`An extension may ask for at most ${MAX_PERMISSIONS} permissions`);
  return list.map(parseOne);
}

/** One line a permission, for the user who is asked to approve them. Those that give full access come first. */
export function describePermissions(list: readonly string[]): string[] {
  const lines = parsePermissions(list).map(({ name, argument }) => {
    const row = GRANTABLE.find((each) => each.name === name) as PermissionRow;
    if (!row.argument || !argument) return `${name}: ${row.description}`;
    return `${name}:${argument}: ${row.description.replace(row.argument, () => argument)}`;
  });
  const rank = (line: string): number => Number(!line.includes("full access"));
  return [...new Set(lines)].sort((a, b) => rank(a) - rank(b));
}
