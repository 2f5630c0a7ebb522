import { copyFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "tsup";
import { ASSETS, COMMONJS_GLOBALS } from "../../scripts/build/bundle.ts";

export default defineConfig({
  ...ASSETS,
  // Photon is CommonJS, and reads its WebAssembly from its own folder.
  ...COMMONJS_GLOBALS,
  entry: ["src/image-worker.ts"],
  outExtension: () => ({ js: ".mjs" }),
  async onSuccess() {
    const wasm = fileURLToPath(import.meta.resolve("@silvia-odwyer/photon-node/photon_rs_bg.wasm"));
    copyFileSync(wasm, "assets/photon_rs_bg.wasm");
  },
});
