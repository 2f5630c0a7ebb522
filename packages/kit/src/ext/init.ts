import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { type Files, loadScaffold, type Scaffold, TESTING_ENTRY } from "../assets.ts";
import { shellWord } from "../terminal.ts";
import { writeFiles } from "./files.ts";

const CORE = "sdk/core";
const DOCS = "sdk/docs";
const ENSURE_SDK = "node ensure-sdk.js";

/** A folder's name, as npm allows a package's. */
function packageName(folder: string): string {
  const words = basename(folder)
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return words?.join("-") ?? "my-extension";
}

function manifestFor(name: string, { devDependencies }: Scaffold): object {
  return {
    name,
    version: "0.1.0",
    type: "module",
    pi: { extensions: ["./src/index.ts"], permissions: [] },
    files: ["src"],
    scripts: {
      pretest: ENSURE_SDK,
      test: 'node --test "test/**/*.test.ts"',
      pretypecheck: ENSURE_SDK,
      typecheck: "tsc",
    },
    devDependencies: { "@pi-host/core": `file:${CORE}`, "@pi-host/harness": "file:sdk/harness", ...devDependencies },
  };
}

function writePackage(folder: string, name: string, files: Files): void {
  const target = join(folder, "sdk", name);
  const link = join(folder, "node_modules/@pi-host", name);
  for (const path of [target, link]) rmSync(path, { recursive: true, force: true });
  writeFiles(target, files);
  mkdirSync(dirname(link), { recursive: true });
  try {
    symlinkSync(relative(dirname(link), target), link, "junction");
  } catch {
    // FAT drives and network shares have no links. A copy does as well, since `--update` renews both.
    rmSync(link, { recursive: true, force: true });
    writeFiles(link, files);
  }
}

/** Writes `sdk/`, and as much of `node_modules` as the tests need, so that they run before any install. */
function writeSdk(folder: string, { core, docs, harness, zod }: Scaffold): void {
  writePackage(folder, "core", core);
  writePackage(folder, "harness", { ...harness, "testing.js": `export * from ${JSON.stringify(TESTING_ENTRY)};\n` });
  rmSync(join(folder, DOCS), { recursive: true, force: true });
  writeFiles(join(folder, DOCS), docs);
  if (!existsSync(join(folder, "node_modules/zod"))) writeFiles(join(folder, "node_modules/zod"), zod);
}

/** The highest folder or file that writing `path` would create. */
function firstMissing(path: string): string | undefined {
  if (lstatSync(path, { throwIfNoEntry: false }) || dirname(path) === path) return undefined;
  return firstMissing(dirname(path)) ?? path;
}

/** Writes a new extension, and says what to do next. It overwrites nothing. */
export function initExtension(dir: string): string {
  const folder = resolve(dir);
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new Error(`${folder} is not a folder`);
  const scaffold = loadScaffold();
  const name = packageName(folder);
  const files = { ...scaffold.template, "package.json": `${JSON.stringify(manifestFor(name, scaffold), null, 2)}\n` };
  const taken = [...Object.keys(files), "sdk"].filter((path) => existsSync(join(folder, path)));
  if (taken.length > 0) throw new Error(`${folder} already has ${taken.join(", ")}. Nothing was written`);

  // The user's own .gitignore is left alone, so the two folders then ignore themselves.
  const ignored: Files = existsSync(join(folder, ".gitignore"))
    ? { "sdk/.gitignore": "*\n", "node_modules/.gitignore": "*\n" }
    : { ".gitignore": "node_modules/\n/sdk/\n" };
  const all = { ...ignored, ...files };
  const newPaths = [...Object.keys(all), "sdk", "node_modules"].flatMap(
    (path) => firstMissing(join(folder, path)) ?? [],
  );
  try {
    writeFiles(folder, all);
    writeSdk(folder, scaffold);
  } catch (error) {
    // A half-written folder would block the next try.
    for (const path of newPaths) rmSync(path, { recursive: true, force: true });
    throw error;
  }
  const steps = [
    ...(folder === process.cwd() ? [] : [`cd ${shellWord(dir)}`]),
    "npm test                           # needs no install",
    "pi-host ext check                  # shows what it registers",
    "pi-host ext install .              # every session now has it",
    "npm install && npm run typecheck",
  ];
  return `Wrote ${name}. Its code is src/index.ts, and the guide is ${DOCS}/extensions.md.\n\n  ${steps.join("\n  ")}`;
}

/** Writes an extension's `sdk/` for this pi-host, and leaves its own files alone. */
export function updateSdk(dir: string): string {
  const folder = resolve(dir);
  const manifest = join(folder, "package.json");
  const isClone = existsSync(manifest) && readFileSync(manifest, "utf8").includes(`"file:${CORE}"`);
  if (!isClone && !existsSync(join(folder, CORE, "package.json")))
    throw new Error(`${folder} has no ${CORE} from pi-host ext init`);
  writeSdk(folder, loadScaffold());
  return `Updated ${join(folder, "sdk")}.`;
}
