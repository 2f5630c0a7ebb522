import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createScratch, REPOSITORY } from "../../support/index.ts";
import { emptyPackage, pack, run } from "../packs.ts";

test("a program outside the checkout type-checks and runs against the packed packages", {
  timeout: 600_000,
}, async () => {
  const scratch = createScratch();
  const app = emptyPackage(scratch);
  const tarballs = Object.values(await pack(scratch.root, ["core", "harness", "pi-mcp"]));
  await run(app, "npm", [
    "install",
    "--ignore-scripts",
    "--no-audit",
    "--prefer-offline",
    ...tarballs,
    "@types/node@22",
  ]);
  copyFileSync(join(import.meta.dirname, "program.ts"), join(app, "program.ts"));

  const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2024", "--types", "node"];
  await run(app, process.execPath, [join(REPOSITORY, "node_modules/typescript/bin/tsc"), ...options, "program.ts"]);
  scratch.write("note.txt", "a needle");
  const output = await run(scratch.project, process.execPath, [join(app, "program.ts")], scratch.env);
  expect(output).toMatch(/^42\n[\s\S]*note\.txt[\s\S]*codemode returned:\n.*needle[\s\S]*end_turn\n$/);
});
