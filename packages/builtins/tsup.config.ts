import { copyFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { defineConfig } from "tsup";
import { ASSETS } from "../../scripts/build/bundle.ts";

const codemodeWorker = fileURLToPath(import.meta.resolve("@earendil-works/pi-codemode/worker"));

export default defineConfig({
  ...ASSETS,
  entry: {
    "codemode-worker": codemodeWorker,
    "html-worker": "src/web/worker.ts",
  },
  outExtension: () => ({ js: ".mjs" }),
  async onSuccess() {
    copyFileSync(createRequire(codemodeWorker).resolve("quickjs-wasi/quickjs.wasm"), "assets/codemode-quickjs.wasm");
    copyFileSync("../../CHANGELOG.md", "assets/changelog.md");
  },
});
