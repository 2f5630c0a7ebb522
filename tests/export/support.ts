import { join } from "node:path";
import { expect } from "vitest";
import { REPOSITORY, runCommand, type Scratch } from "../support/index.ts";

export const TARGETS = ["claude", "opencode", "pi"] as const;
export const CONTRACT = join(import.meta.dirname, "fixtures/contract");

/** Exports with the built command, and gives the folder. */
export async function exportTo(scratch: Scratch, target: string, source: string, name = target) {
  const out = join(scratch.root, "exports", name);
  const { code, stderr } = await runCommand(scratch, ["ext", "export", source, "--to", target, "--out", out]);
  expect(code, stderr).toBe(0);
  return out;
}

/** A folder made by `ext init`, and changed as the manual's first section says. */
export async function manualsExtension(scratch: Scratch) {
  const manual = scratch.read(join(REPOSITORY, "docs/export.md"));
  const block = (language: string) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s").exec(manual)[1];
  expect((await runCommand(scratch, ["ext", "init", "lock-guard"])).code).toBe(0);
  const [entry, manifest] = ["lock-guard/src/index.ts", "lock-guard/package.json"];
  scratch.write(
    entry,
    scratch.read(entry).replace(/^export function activate.*\n/m, (line) => line + block("ts")),
  );
  scratch.write(manifest, { ...JSON.parse(scratch.read(manifest)), ...JSON.parse(`{${block("json")}}`) });
  return scratch.path("lock-guard");
}
