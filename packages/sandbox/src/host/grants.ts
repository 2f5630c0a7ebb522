import { HOOKS, oneLine } from "@pi-host/core";
import { type Permission, parsePermissions } from "../permissions/parse.ts";
import { permissionFor, type Requirement } from "../permissions/table.ts";
import { SandboxError } from "./errors.ts";

const DEFAULT_PORTS: Partial<Record<string, string>> = { "http:": "80", "https:": "443" };
const MAX_SHOWN = 200;

export function deny(message: string): never {
  throw new SandboxError("permission_denied", message);
}

/** Whether `net:<pattern>` covers a URL. A pattern without a port covers every port. */
function covers(pattern: string, { hostname, port, protocol }: URL): boolean {
  return [hostname, `${hostname}:${port || DEFAULT_PORTS[protocol]}`].some((host) =>
    pattern.startsWith("*.") ? host.endsWith(pattern.slice(1)) : host === pattern,
  );
}

/** What one extension's manifest grants. Every check of a permission ends here. */
export class Grants {
  readonly #granted: readonly Permission[];

  constructor(permissions: readonly string[]) {
    this.#granted = parsePermissions(permissions);
  }

  /** Throws unless the table lets the extension use `member`, on `target` where its permission names one. */
  demand(member: string, target?: string | URL): void {
    const subject = Object.hasOwn(HOOKS, member) ? `The hook ${member}` : member.replace(/^(?!ctx\.)/, "pi.");
    this.demandPermission(permissionFor(member), oneLine(subject, MAX_SHOWN), target);
  }

  has(permission: Requirement, target?: string | URL): boolean {
    return this.#granted.some(
      ({ name, argument }) =>
        name === permission && (target instanceof URL ? covers(argument ?? "", target) : argument === target),
    );
  }

  demandPermission(needed: Requirement, subject: string, target?: string | URL): void {
    if (needed === "none" || this.has(needed, target)) return;
    if (needed === "never") deny(`${subject} is not available to a sandboxed extension, whatever its permissions`);
    const argument = target instanceof URL ? target.hostname : target;
    const permission = argument === undefined ? needed : `${needed}:${oneLine(argument, MAX_SHOWN)}`;
    deny(`${subject} needs the permission "${permission}", which is not under "pi.permissions" in package.json`);
  }
}
