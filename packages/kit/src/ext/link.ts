import { findExtensions, resolveTyped } from "@pi-host/harness/internal";
import { demandConsent } from "./consent.ts";
import type { UserOptions } from "./install.ts";
import { describeLink, openStore, whenItRuns } from "./installed.ts";
import { explainFailure, tryOut } from "./trial.ts";

/** `pi-host ext link`. A folder that does not start yet is linked all the same, since its author is at work on it. */
export async function linkExtension(path: string, options: UserOptions): Promise<string> {
  const { replaced, ...linked } = await openStore().link(resolveTyped(path), (found) =>
    demandConsent({ ...found, from: found.path }, options.yes),
  );
  const warnings: string[] = [];
  for (const candidate of options.check ? findExtensions(linked.link.path) : []) {
    const trial = await tryOut(candidate, { asUser: true, signal: options.signal });
    warnings.push(...(trial.failure ? [explainFailure(trial)] : trial.problems));
  }
  return [
    `Linked ${describeLink(linked.name, linked.link)}`,
    ...(replaced ? [`It replaces the ${linked.name} that was there.`] : []),
    `${whenItRuns(linked)} After an edit, type /reload, or start the agent with --watch.`,
    ...warnings.map((line) => `Warning: ${line}`),
  ].join("\n");
}
