import { errorMessage, oneLine } from "@pi-host/core";
import {
  describeSource,
  findExtensions,
  type InstalledExtension,
  type InstalledVersion,
} from "@pi-host/harness/internal";
import { print } from "../terminal.ts";
import { demandConsent } from "./consent.ts";
import { describeVersion, openStore, whenItRuns } from "./installed.ts";
import { explainFailure, type TrialOptions, tryOut } from "./trial.ts";

/** What the user typed after `install`, `update` or `link`. */
export interface UserOptions {
  readonly check: boolean;
  readonly yes: boolean;
  readonly signal: AbortSignal;
}

interface InstallOptions extends TrialOptions, Omit<UserOptions, "signal"> {
  /** The extension whose source this is. */
  readonly updating?: InstalledExtension;
}

/** Throws when the copy cannot start anywhere. Resolves to warnings when that is in doubt, or it starts badly. */
async function vet({ dir }: InstalledVersion, options: TrialOptions): Promise<string[]> {
  const warnings: string[] = [];
  for (const candidate of findExtensions(dir)) {
    const trial = await tryOut(candidate, options);
    // The copy's folder is gone by the time that anyone reads the message.
    const inPackage = (message: string): string => message.replaceAll(candidate.path, ".");
    const wayOut = options.asUser ? "\nNothing was changed. With --no-check it is installed all the same." : "";
    // Doubt is enough to spare a version that runs.
    const replaces = openStore()
      .list()
      .some(({ name, active, link }) => (active ?? link) && name === candidate.name);
    if (trial.failure && (replaces || trial.lacked.length === 0))
      throw new Error(inPackage(explainFailure(trial)) + wayOut);
    warnings.push(...(trial.failure ? [explainFailure(trial)] : trial.problems).map(inPackage));
  }
  return warnings;
}

async function install(source: string, options: InstallOptions): Promise<string> {
  const { asUser, check, signal, updating, yes } = options;
  const isCurrent = ({ hash }: InstalledVersion): boolean => hash === updating?.active?.hash;
  const warnings: string[] = [];
  const { name, active, pending, link, disabled, status, leftOut } = await openStore().install(source, {
    approve: asUser,
    sandboxedOnly: !asUser,
    signal,
    async check(copy) {
      if (updating && copy.name !== updating.name) {
        throw new Error(`it now holds ${copy.name}. Remove ${updating.name}, and install that`);
      }
      if (isCurrent(copy)) return;
      if (asUser) await demandConsent({ ...copy, from: describeSource(copy.source ?? { spec: source }) }, yes);
      if (check) warnings.push(...(await vet(copy, options)));
    },
  });
  if (active && isCurrent(active)) return `${name} is up to date.`;
  if (leftOut.length > 0)
    warnings.push(`These may hold secrets, and were not copied: ${oneLine(leftOut.join(", "), 300)}`);
  const version = (status === "pending" ? pending : active) as InstalledVersion;
  const outcome =
    status === "pending" && !disabled
      ? `It waits for the user's approval${(active ?? link) ? ", and the old version runs until then" : ""}. pi-host asks before ` +
        `its next turn, or the user can run: pi-host ext approve ${name}`
      : whenItRuns({ name, disabled });
  const heading = `${updating ? "Updated to" : "Installed"} ${describeVersion(name, version)}`;
  return [heading, outcome, ...warnings.map((line) => `Warning: ${line}`)].join("\n");
}

/** `pi-host ext install`. */
export function installForUser(source: string, options: UserOptions): Promise<string> {
  return install(source, { ...options, asUser: true });
}

function update(extension: InstalledExtension, options: UserOptions): Promise<string> | string {
  const { name, active, link, pending } = extension;
  if (link) return `${name} is linked, and runs from its folder.`;
  // An update would take the place of the version that waits.
  if (pending) return `${name} waits for: pi-host ext approve ${name}`;
  if (!active?.source) return `The source of ${name} is not known. Install it once more, and it will be.`;
  return install(active.source.spec, { ...options, asUser: true, updating: extension });
}

/** `pi-host ext update`: installs one extension again from its source, or each of them. One failure stops no other. */
export async function updateExtensions(name: string, options: UserOptions): Promise<void> {
  const store = openStore();
  const extensions = name ? [store.get(name)] : store.list();
  if (extensions.length === 0) print("No extension is installed with pi-host ext install.");
  const failures: string[] = [];
  for (const extension of extensions) {
    try {
      print(await update(extension, options));
    } catch (error) {
      options.signal.throwIfAborted();
      failures.push(`${extension.name} was not updated. ${errorMessage(error)}`);
    }
  }
  if (failures.length > 0) throw new Error(failures.join("\n"));
}

/** Installs for `install_extension`, which takes only sandboxed code and grants nothing. */
export function installForAgent(path: string, signal: AbortSignal): Promise<string> {
  return install(path, { asUser: false, check: true, yes: false, signal });
}
