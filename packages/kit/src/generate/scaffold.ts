import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, posix, resolve } from "node:path";
import { build, type Options } from "tsup";
import ts from "typescript";
import type { Files, Scaffold } from "../assets.ts";
import { CORE_ENTRIES, CORE_SOURCE, type CompiledCore } from "./compile-core.ts";
import { inRepository, pathFrom, readFolder, readSource } from "./repository.ts";
import { SHIPPED_DOCS, withoutDeadLinks } from "./shipped-docs.ts";

const STANDARD_SCHEMA = "@standard-schema/spec";

const dependencyOfCore = (name: string): string => realpathSync(inRepository(`packages/core/node_modules/${name}`));

function licenceOf(folder: string): string {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (file) return `${basename(folder)}\n\n${readFileSync(join(folder, file), "utf8")}`;
  const { name, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return `${name}\n\n${license} licence, by ${author.name ?? author}\n`;
}

/** The bundle's files, and the licences of the libraries in it. */
async function bundle(options: Options): Promise<Files> {
  const outDir = mkdtempSync(join(tmpdir(), "pi-host-scaffold-"));
  try {
    await build({
      ...options,
      config: false,
      silent: true,
      outDir,
      format: "esm",
      target: "node22",
      removeNodeProtocol: false,
      noExternal: [/^(?!zod$)/],
      minifyWhitespace: true,
      // Bundled CommonJS requires Node's own modules.
      banner: { js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);' },
      metafile: true,
    });
    const written = readdirSync(outDir).map((name) => [name, readFileSync(join(outDir, name), "utf8")]);
    const { "metafile-esm.json": metafile, ...files } = Object.fromEntries(written);
    const libraries = Object.keys(JSON.parse(metafile).inputs).flatMap(
      (path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
    );
    const licences = [...new Set(libraries)].map((folder) => licenceOf(resolve(folder)));
    return { ...files, "THIRD-PARTY.txt": licences.join("\n") };
  } finally {
    rmSync(outDir, { recursive: true, force: true });
  }
}

/** The declaration files of one library that the compiler read for core. */
function declarationsOf({ program }: CompiledCore, library: string): Files {
  const files = program
    .getSourceFiles()
    .map(({ fileName, text }) => [pathFrom(dependencyOfCore(library), fileName), text]);
  return Object.fromEntries(files.filter(([path]) => !path?.startsWith("..")));
}

async function packCore(core: CompiledCore, manifest: { version: string }, zod: string): Promise<Files> {
  const entries = Object.entries(CORE_ENTRIES);
  const types = [...core.declarations].map(([path, { text }]) => {
    const standardSchema = `./${posix.relative(posix.dirname(path), "standard-schema.ts")}`;
    return [`types/${path}.d.ts`, text.replaceAll(`"${STANDARD_SCHEMA}"`, `"${standardSchema}"`)];
  });
  const exports = entries.map(([name, path]) => [
    name === "index" ? "." : `./${name}`,
    { types: `./types/${path}.d.ts`, default: `./${name}.js` },
  ]);
  return {
    ...(await bundle({
      entry: Object.fromEntries(entries.map(([name, path]) => [name, `${CORE_SOURCE}/${path}.ts`])),
      external: ["zod"],
    })),
    ...Object.fromEntries(types),
    "types/standard-schema.d.ts": readFileSync(join(dependencyOfCore(STANDARD_SCHEMA), "dist/index.d.ts"), "utf8"),
    LICENSE: readSource("LICENSE"),
    "package.json": JSON.stringify({
      name: "@pi-host/core",
      version: manifest.version,
      type: "module",
      exports: Object.fromEntries(exports),
      peerDependencies: { zod },
    }),
  };
}

/** Lets the first test run before anything is installed. Its version makes a package manager replace it. */
async function packZod(core: CompiledCore): Promise<Files> {
  return {
    ...(await bundle({ entry: { index: join(dependencyOfCore("zod"), "index.js") }, minify: true })),
    ...declarationsOf(core, "zod"),
    "package.json": JSON.stringify({
      name: "zod",
      version: "0.0.0",
      type: "module",
      exports: { types: "./index.d.cts", default: "./index.js" },
    }),
  };
}

const TESTING_TYPES = `import type { TestAgentOptions, TestSession } from "./types/testing/api.ts";

export type * from "./types/testing/api.ts";
export type TestAgent = TestSession;

/** Starts an agent for one test. It rejects when an extension does not start. End it with \`close\`. */
export declare function createTestAgent(options?: TestAgentOptions): Promise<TestAgent>;
`;

function packHarness({ version }: { version: string }): Files {
  const types = ["contract", "testing/api", "testing/recording", "testing/user"].map((path) => [
    `types/${path}.d.ts`,
    ts.transpileDeclaration(readSource(`packages/harness/src/${path}.ts`), {}).outputText,
  ]);
  const exports = { "./testing": { types: "./testing.d.ts", default: "./testing.js" } };
  return {
    ...Object.fromEntries(types),
    "testing.d.ts": TESTING_TYPES,
    "package.json": JSON.stringify({ name: "@pi-host/harness", version, type: "module", exports }),
  };
}

export async function prepareScaffold(core: CompiledCore): Promise<Scaffold> {
  const manifest = JSON.parse(readSource("packages/core/package.json"));
  const { zod } = manifest.dependencies;
  const { typescript, "@types/node": nodeTypes } = JSON.parse(readSource("package.json")).devDependencies;
  return {
    version: 1,
    template: readFolder("packages/kit/template"),
    docs: Object.fromEntries(
      SHIPPED_DOCS.map((path) => [posix.relative("docs", path), withoutDeadLinks(path, readSource(path))]),
    ),
    core: await packCore(core, manifest, zod),
    zod: await packZod(core),
    harness: packHarness(manifest),
    devDependencies: { "@types/node": nodeTypes, typescript, zod },
  };
}
