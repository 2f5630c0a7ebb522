import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { resolveHome } from "@pi-host/harness/internal";
import { isInside } from "@pi-host/support/paths";
import { loadScaffold, loadTypeChecker, SCAFFOLD_FILE, TYPE_CHECKER_FILE } from "../assets.ts";
import { writeFiles } from "./files.ts";

/** As a session loads a file: an import needs no ending, and core and zod are lent. */
const COMPILER_OPTIONS = {
  target: "es2024",
  lib: ["esnext"],
  module: "preserve",
  types: ["node"],
  typeRoots: ["./node_modules/@types"],
  paths: {
    "@pi-host/core": ["./node_modules/@pi-host/core/types/index.d.ts"],
    zod: ["./node_modules/zod/index.d.cts"],
    "zod/v4": ["./node_modules/zod/index.d.cts"],
  },
  allowImportingTsExtensions: true,
  strict: true,
  useUnknownInCatchVariables: false,
  skipLibCheck: true,
  noEmit: true,
};

const jsonText = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

export const looseFolder = (): string => join(resolveHome(), "extensions");

/** Unpacks the declarations and the compiler into `<home>/sdk`, unless this build has done so. Returns that folder. */
export function unpackSdk(): string {
  const sdk = join(resolveHome(), "sdk");
  const stamp = [SCAFFOLD_FILE, TYPE_CHECKER_FILE].map((file) => statSync(file).size).join();
  const isCurrent = (): boolean => existsSync(join(sdk, "stamp")) && readFileSync(join(sdk, "stamp"), "utf8") === stamp;
  if (isCurrent()) return sdk;

  mkdirSync(resolveHome(), { recursive: true, mode: 0o700 });
  const fresh = mkdtempSync(`${sdk}-`);
  try {
    const { core, zod } = loadScaffold();
    writeFiles(join(fresh, "node_modules"), loadTypeChecker());
    writeFiles(join(fresh, "node_modules/@pi-host/core"), core);
    writeFiles(join(fresh, "node_modules/zod"), zod);
    writeFiles(fresh, { stamp, "tsconfig.json": jsonText({ compilerOptions: COMPILER_OPTIONS }) });
    // Another check may have finished first, and be reading it.
    if (isCurrent()) return sdk;
    if (existsSync(join(sdk, "stamp"))) rmSync(sdk, { recursive: true, force: true });
    renameSync(fresh, sdk);
  } catch (error) {
    if (!isCurrent()) throw error;
  } finally {
    rmSync(fresh, { recursive: true, force: true });
  }
  return sdk;
}

/** Gives an editor the types for the loose files of a folder. It overwrites nothing. */
export function provideTypes(dir: string): string {
  const folder = resolve(dir);
  const base = join(unpackSdk(), "tsconfig.json");
  const path = isInside(resolveHome(), folder) ? relative(folder, base) : base;
  const reference = path.replaceAll(sep, "/");
  const file = join(folder, "tsconfig.json");
  if (!existsSync(file)) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, jsonText({ extends: reference }));
  } else if (!readFileSync(file, "utf8").includes(reference)) {
    return `${file} is yours, and was left alone. For the types, add: "extends": ${JSON.stringify(reference)}`;
  }
  return `An editor finds the types for ${folder}, through its tsconfig.json.`;
}
