import { mkdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { INDEX_FILE, SCAFFOLD_FILE, TYPE_CHECKER_FILE } from "../assets.ts";
import type { ApiIndex } from "../reference/api-index.ts";
import { compileCore } from "./compile-core.ts";
import { describeDeclarations } from "./declaration-entries.ts";
import { describeHooks } from "./hook-entries.ts";
import { renderHookReference } from "./hook-reference.ts";
import { describeModules } from "./modules.ts";
import { describePermissionTable } from "./permissions.ts";
import { inRepository, readSource } from "./repository.ts";
import { prepareScaffold } from "./scaffold.ts";
import { GUIDE, HOOK_REFERENCE } from "./shipped-docs.ts";
import { refreshSnippets } from "./snippets.ts";
import { describeToolInputs } from "./tool-entries.ts";
import { prepareTypeChecker } from "./type-checker.ts";

export async function generate({ rewriteDocs }: { rewriteDocs: boolean }): Promise<void> {
  const core = compileCore();
  const described = [...describeDeclarations(core), ...describeHooks(core), ...(await describeToolInputs(core))];
  const typeNames = new Set(
    described.filter(({ kind }) => kind === "type" || kind === "value").map(({ name }) => name),
  );
  const entries = described.map((entry) => {
    const words = new Set(entry.signature.replace(/\/\*\*.*?\*\//gs, "").match(/\b[A-Z]\w+/g));
    return { ...entry, types: [...words].filter((word) => word !== entry.name && typeNames.has(word)) };
  });

  if (rewriteDocs) {
    writeFileSync(inRepository(HOOK_REFERENCE), renderHookReference(entries));
    writeFileSync(inRepository(GUIDE), refreshSnippets(readSource(GUIDE)));
  }

  const index: ApiIndex = {
    version: 1,
    guide: readSource(GUIDE),
    modules: describeModules(core),
    entries,
    permissions: describePermissionTable(),
  };
  mkdirSync(new URL(".", INDEX_FILE), { recursive: true });
  writeFileSync(INDEX_FILE, JSON.stringify(index));
  writeFileSync(SCAFFOLD_FILE, gzipSync(JSON.stringify(await prepareScaffold(core))));
  writeFileSync(TYPE_CHECKER_FILE, gzipSync(JSON.stringify(prepareTypeChecker())));
}
