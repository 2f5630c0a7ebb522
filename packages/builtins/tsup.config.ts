import { copyFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { defineConfig } from "tsup";
import { ASSETS, COMMONJS_GLOBALS } from "../../scripts/build/bundle.ts";

const locate = (specifier: string): string => fileURLToPath(import.meta.resolve(specifier));
const codemodeWorker = locate("@earendil-works/pi-codemode/worker");

export default defineConfig({
  ...ASSETS,
  // Photon is CommonJS, and reads its WebAssembly from its own folder.
  ...COMMONJS_GLOBALS,
  entry: {
    "codemode-worker": codemodeWorker,
    "image-worker": "src/images/worker.ts",
    "html-worker": "src/web/worker.ts",
  },
  outExtension: () => ({ js: ".mjs" }),
  async onSuccess() {
    copyFileSync(createRequire(codemodeWorker).resolve("quickjs-wasi/quickjs.wasm"), "assets/codemode-quickjs.wasm");
    copyFileSync(locate("@silvia-odwyer/photon-node/photon_rs_bg.wasm"), "assets/photon_rs_bg.wasm");
    copyFileSync("../../CHANGELOG.md", "assets/changelog.md");
  },
});
