import { cpSync, existsSync, rmSync } from "node:fs";
import { defineConfig } from "tsup";

// The private packages are bundled in; the dependencies and core stay outside.
export default defineConfig({
  entry: { index: "src/index.ts" },
  format: "esm",
  target: "node22",
  // tsup sets `baseUrl`, which TypeScript 6 deprecates. Without the source condition, core's types stay core's.
  dts: { compilerOptions: { ignoreDeprecations: "6.0" } },
  removeNodeProtocol: false,
  clean: true,
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
  async onSuccess() {
    rmSync("assets", { recursive: true, force: true });
    for (const folder of ["../builtins/assets", "../sandbox/assets"]) {
      if (existsSync(folder)) cpSync(folder, "assets", { recursive: true });
    }
  },
});
