// Writes the kit's assets. With --docs it first rewrites the hook reference and the guide's snippets.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { INDEX_FILE, SCAFFOLD_FILE, TYPE_CHECKER_FILE } from "../assets.ts";
import { inRepository, readFolder, readSource } from "./repository.ts";
import { SHIPPED_DOCS } from "./shipped-docs.ts";

const STAMP = inRepository("packages/kit/node_modules/.cache/assets-stamp");
const INPUT_FOLDERS = [
  "core/src",
  "builtins/src",
  "harness/src/testing",
  "sandbox/src/permissions",
  "kit/src/generate",
  "kit/src/reference",
  "kit/template",
];
const INPUT_FILES = [
  "pnpm-lock.yaml",
  "package.json",
  "packages/core/package.json",
  "packages/harness/src/contract.ts",
  ...SHIPPED_DOCS,
];

function fingerprint(): string {
  const folders = INPUT_FOLDERS.map((folder) => readFolder(`packages/${folder}`));
  return hash("sha256", JSON.stringify([folders, INPUT_FILES.map(readSource)]));
}

const rewriteDocs = process.argv.includes("--docs");
const isFresh =
  [STAMP, INDEX_FILE, SCAFFOLD_FILE, TYPE_CHECKER_FILE].every(existsSync) &&
  readFileSync(STAMP, "utf8") === fingerprint();

if (rewriteDocs || !isFresh) {
  // Importing the compiler alone takes longer than everything above.
  const { generate } = await import("./generate.ts");
  await generate({ rewriteDocs });
  mkdirSync(dirname(STAMP), { recursive: true });
  writeFileSync(STAMP, fingerprint());
}
