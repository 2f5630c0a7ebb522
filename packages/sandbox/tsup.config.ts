// Writes assets/: the engine, the thread's script, and the code that runs inside QuickJS.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig, type Options } from "tsup";
import { ASSETS } from "../../scripts/build/bundle.ts";
import { type Plugin, substitute } from "../../scripts/build/patches.ts";
import { ENGINE_EXTENSIONS } from "./src/assets.ts";

/** Core's entry point also reaches its host, which is shaken out here but must still resolve. */
const withoutNode: Plugin = {
  name: "without-node",
  setup(build) {
    build.onResolve({ filter: /^node:|^util$/ }, () => ({ external: true, sideEffects: false }));
  },
};

// The builds run side by side in one folder, so none of them may empty it.
const shared: Options = { ...ASSETS, target: "es2024", clean: false };
const guest: Options = {
  ...shared,
  platform: "neutral",
  outExtension: () => ({ js: ".js" }),
  esbuildPlugins: [substitute(/^node:util$/, join(import.meta.dirname, "src/guest/modules/node-util.ts")), withoutNode],
};

function copyFromEngine(file: string, name: string): void {
  copyFileSync(fileURLToPath(import.meta.resolve(`quickjs-wasi/${file}`)), `assets/sandbox-${name}.wasm`);
}

export default defineConfig([
  {
    ...shared,
    entry: { "sandbox-worker": "src/worker/main.ts" },
    outExtension: () => ({ js: ".mjs" }),
    async onSuccess() {
      copyFromEngine("quickjs.wasm", "quickjs");
      for (const name of ENGINE_EXTENSIONS) copyFromEngine(`${name}.so`, name);
    },
  },
  { ...guest, entry: { "sandbox-runtime": "src/guest/main.ts" }, format: "iife", globalName: "runtime" },
  {
    ...guest,
    entry: Object.fromEntries(
      ["core", "zod", "json-schema"].map((name) => [`sandbox-${name}`, `src/guest/modules/${name}.ts`]),
    ),
  },
]);
