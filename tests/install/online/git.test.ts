import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "vitest";
import { createScratch, REPOSITORY } from "../../support/index.ts";
import { emptyPackage, expectWorkingInstall, run } from "../packs.ts";

test("npm installs the repository from git, with pi-mcp", { timeout: 900_000 }, async () => {
  const scratch = createScratch();
  const app = emptyPackage(scratch);
  const commit = (await run(REPOSITORY, "git", ["rev-parse", "HEAD"])).trim();
  // pnpm started this test, and npm must not take itself for pnpm.
  const env = { ...process.env, npm_config_user_agent: undefined };
  await run(app, "npm", ["install", "--no-audit", `git+${pathToFileURL(REPOSITORY).href}#${commit}`], env);
  await expectWorkingInstall(scratch, join(app, "node_modules/.bin/pi-host"));
});
