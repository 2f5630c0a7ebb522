import { defineConfig } from "tsup";

// Pi is never bundled: the source imports only its types, and finds the package at run time.
export default defineConfig({
  entry: ["src/index.ts"],
  format: "esm",
  target: "node22",
  minify: true,
  removeNodeProtocol: false,
  clean: true,
  esbuildOptions(options) {
    options.conditions = ["@pi-host/source"];
    // The `main` of jsonc-parser is a UMD file whose `require` calls a bundler cannot follow.
    options.mainFields = ["module", "main"];
  },
});
