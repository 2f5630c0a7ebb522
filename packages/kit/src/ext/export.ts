import { fileURLToPath } from "node:url";
import { exportExtension, TARGETS, type Target } from "@pi-host/export";
import { findExtensions, resolveTyped } from "@pi-host/harness/internal";
import { UsageError } from "@pi-host/support/arguments";
import { ASSETS_FOLDER } from "../assets.ts";
import type { Flags } from "../subcommands.ts";
import { shellWord } from "../terminal.ts";
import { explainFailure, tryOut } from "./trial.ts";

/** Exports the extension at `dir`, and says what is different there and how to install it. */
export async function exportTo(dir: string, { to, out }: Flags): Promise<string> {
  if (typeof to !== "string" || !Object.hasOwn(TARGETS, to)) {
    throw new UsageError(`ext export needs --to with one of ${Object.keys(TARGETS).join(", ")}`);
  }
  if (typeof out !== "string" || out === "") throw new UsageError("ext export needs --out FOLDER");
  const [candidate, ...others] = findExtensions(dir);
  if (!candidate || others.length > 0) throw new Error(`${dir} holds several extensions. Export one at a time`);
  const trial = await tryOut(candidate, { asUser: true });
  if (trial.failure) throw new Error(explainFailure(trial));

  const target = to as Target;
  const { name, path, lacking, differences } = await exportExtension({
    candidate,
    target,
    out: resolveTyped(out),
    assets: fileURLToPath(ASSETS_FOLDER),
    hooks: trial.hooks,
    redactors: trial.redactors,
  });
  const { title, howToUse } = TARGETS[target];
  const section = (heading: string, items: readonly string[]): string[] =>
    items.length > 0 ? [[heading, ...items].join("\n  ")] : [];
  return [
    `Exported ${candidate.name} for ${title} to ${path}`,
    ...section(`It uses what ${title} lacks:`, lacking),
    ...section(`What differs in ${title}:`, differences),
    howToUse({ name, path, folder: shellWord(path) }).join("\n"),
  ].join("\n\n");
}
