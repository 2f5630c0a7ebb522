// Records what passes between a real agent and its adapter, in a form that is the same in every run.
import { cpSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { Scratch } from "../support/index.ts";

const fileOf = (scratch: Scratch) => join(scratch.root, "exchanges.jsonl");

/** Puts the recorder in front of an export's adapter. */
export function tap(scratch: Scratch, target: string, folder: string) {
  renameSync(join(folder, "index.js"), join(folder, "adapter.js"));
  cpSync(join(import.meta.dirname, "fixtures/tap.mjs"), join(folder, "tap.mjs"));
  const start = `tap("${target}", ${JSON.stringify(fileOf(scratch))}`;
  const body =
    target === "claude"
      ? `${start}); await import("./adapter.js");`
      : `import adapter from "./adapter.js"; export default ${start}, adapter);`;
  scratch.write(join(folder, "index.js"), `import { tap } from "./tap.mjs"; ${body}`);
}

const RANDOM_ID = /\b(?:ses|msg|prt)_\w{20,}|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/g;
const CHANGING = new Set(["time", "durationMs", "wall_time_seconds"]);

export function recorded(scratch: Scratch) {
  const ids: string[] = [];
  const numbered = (id: string) => `id-${ids.includes(id) ? ids.indexOf(id) : ids.push(id) - 1}`;
  const lines = scratch.read(fileOf(scratch)).trim().split("\n");
  const steady = lines.map((line) =>
    JSON.stringify(JSON.parse(line), (key, value) => (CHANGING.has(key) ? undefined : value)),
  );
  // A prompt spells its call in hexadecimal, and opencode writes some paths without their first slash.
  const text = steady
    .join("\n")
    .replace(/Do <\w+>/g, "Do it")
    .replaceAll(scratch.root.slice(1), "SCRATCH");
  return `${text.replace(RANDOM_ID, numbered)}\n`;
}

/** The recorded exchanges of a target, as they would be in this scratch. */
export function exchangesOf(scratch: Scratch, target: string) {
  const text = scratch.read(join(import.meta.dirname, `fixtures/${target}.jsonl`));
  return text
    .replaceAll("SCRATCH", scratch.root.slice(1))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
