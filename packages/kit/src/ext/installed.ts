import { errorMessage } from "@pi-host/core";
import {
  describeSource,
  ExtensionStore,
  findExtensions,
  type InstalledExtension,
  type InstalledVersion,
  isRequired,
  type LinkRecord,
  type Rights,
  readSettings,
  resolveHome,
} from "@pi-host/harness/internal";
import { describePermissions } from "@pi-host/sandbox/permissions";
import { userAgrees } from "../terminal.ts";

export const openStore = (): ExtensionStore => new ExtensionStore(resolveHome());

export function describeRights({ asks = [] }: Partial<Rights>): string[] {
  return asks.length > 0 ? asks : ["sandboxed, with no permissions"];
}

/** A version's heading, and under it what the version may do and where it came from. */
export function describeVersion(name: string, copy: Partial<InstalledVersion>, state = ""): string {
  const lines = [[name, copy.version, state].filter(Boolean).join(" "), ...describeRights(copy)];
  if (copy.source) lines.push(`from ${describeSource(copy.source)}`);
  return lines.join("\n  ");
}

/** A link has whatever its manifest asks for now. */
export function describeLink(name: string, { path }: LinkRecord, state = ""): string {
  const where = `→ ${path} ${state}`.trimEnd();
  try {
    const [{ manifest, problem } = {}] = findExtensions(path);
    if (problem) throw new Error(problem);
    const { version, permissions } = manifest ?? {};
    const asks = permissions ? describePermissions(permissions) : ["no sandbox: it has full access to this computer"];
    return describeVersion(name, { version, asks }, where);
  } catch (error) {
    return `${name} ${where}\n  cannot start: ${errorMessage(error)}`;
  }
}

export function whenItRuns({ name, disabled }: InstalledExtension): string {
  return disabled
    ? `It is disabled, and runs only after: pi-host ext enable ${name}`
    : "A running agent loads it before its next turn.";
}

export function listExtensions(): string {
  const versions = openStore()
    .list()
    .flatMap(({ name, active, pending, link, disabled }) => [
      ...(link ? [describeLink(name, link, disabled ? "(disabled)" : "")] : []),
      ...(active ? [describeVersion(name, active, disabled ? "(disabled)" : "")] : []),
      ...(pending ? [describeVersion(name, pending, `(waits for: pi-host ext approve ${name})`)] : []),
    ]);
  return versions.join("\n") || "No extension is installed with pi-host ext install.";
}

export async function approveExtension(name: string): Promise<string> {
  const store = openStore();
  const installed = store.list();
  const { active, link, pending } = installed.find((each) => each.name === name) ?? {};
  if (!pending) {
    if (active ?? link) return `${name} needs no approval.`;
    const waiting = installed.filter((each) => each.pending).map((each) => each.name);
    throw new Error(`No extension named ${name} is installed. Waiting for approval: ${waiting.join(", ") || "none"}`);
  }
  const description = describeVersion(name, pending);
  if (process.stdin.isTTY && !(await userAgrees(`Approve ${description}`))) throw new Error(`${name} was not approved`);
  // By hash, so that a version installed while the question was open gains nothing from the answer.
  await store.approve(name, pending.hash);
  return `Approved ${description}`;
}

export async function enableExtension(name: string): Promise<string> {
  const enabled = await openStore().setEnabled(name, true);
  const waits = !enabled.active && !enabled.link;
  return `Enabled ${name}. ${waits ? `It waits for: pi-host ext approve ${name}` : whenItRuns(enabled)}`;
}

export async function disableExtension(name: string): Promise<string> {
  const blocks = isRequired(readSettings(resolveHome()), { name });
  await openStore().setEnabled(name, false);
  const done = `Disabled ${name}. A running agent stops it before its next turn.`;
  if (!blocks) return done;
  return `${done}\nWarning: it is under "requiredExtensions" in the settings, so new sessions block every tool call.`;
}

export async function removeExtension(name: string): Promise<string> {
  const store = openStore();
  const link = store.list().find((each) => each.name === name)?.link;
  await store.remove(name);
  return `Removed ${name}. Its ${link ? "folder, " : ""}settings and data stay.`;
}
