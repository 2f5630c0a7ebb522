import { defineConfig } from "tsup";

export default defineConfig({
  entry: { index: "src/index.ts" },
  format: "esm",
  target: "node22",
  splitting: true,
  minify: true,
  noExternal: [/.*/],
  removeNodeProtocol: false,
  clean: true,
  // tsup sets `baseUrl`, which TypeScript 6 deprecates.
  dts: { compilerOptions: { ignoreDeprecations: "6.0" } },
  // Bundled CommonJS expects these two.
  define: { __filename: "import.meta.filename" },
  banner: { js: 'const require=process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  esbuildOptions(options) {
    options.conditions = ["@pi-host/source"];
    options.mainFields = ["module", "main"];
    options.alias = { "@modelcontextprotocol/client/_shims": "./src/protocol/client-shims.ts" };
  },
});
