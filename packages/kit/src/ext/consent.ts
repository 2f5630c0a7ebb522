import { describeSource, type Rights, rightsGained, rightsInForce } from "@pi-host/harness/internal";
import { print, userAgrees } from "../terminal.ts";
import { describeRights, openStore } from "./installed.ts";

/** Code that is about to run for the first time. */
export interface Newcomer extends Rights {
  readonly name: string;
  readonly version?: string;
  /** Where it comes from, as `describeSource` writes it. */
  readonly from: string;
}

/**
 * Call it before any of the code runs. A terminal is shown the rights, and asked about those that are new. Elsewhere
 * the command itself approves a first install, but more rights than before need `isApproved`.
 */
export async function demandConsent(newcomer: Newcomer, isApproved: boolean): Promise<void> {
  const { name, version, from, permissions } = newcomer;
  const installed = openStore()
    .list()
    .find((each) => each.name === name);
  const before = installed && rightsInForce(installed);
  const gained = rightsGained(before, newcomer);
  const isWidened = before !== undefined && gained.length > 0;
  const isTerminal = process.stdin.isTTY === true;
  if (!isTerminal && !isWidened) return;

  const heading = [name, version, `from ${from}`].filter(Boolean).join(" ");
  const lines = [heading, ...describeRights(newcomer).map((line) => `  ${line}`)];
  if (before?.permissions && !permissions) {
    lines.push(`The installed ${name} runs in the sandbox, and this version does not.`);
  } else if (isWidened) {
    lines.push(`The installed ${name} does not have:`, ...gained.map((line) => `  ${line}`));
  }
  const replaced = installed?.active?.source;
  if (replaced && !from.startsWith(describeSource({ spec: replaced.spec }))) {
    lines.push(`It replaces the one from ${describeSource(replaced)}, and gets its settings and data.`);
  }
  print(lines.join("\n"));

  if (isApproved || gained.length === 0) return;
  if (!isTerminal) throw new Error("it asks for more than before, so nothing was changed. To agree, add --yes");
  if (!(await userAgrees(`Run ${name} with these rights?`))) throw new Error("you did not agree, so none of it ran");
}
