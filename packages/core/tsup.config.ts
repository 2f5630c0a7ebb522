import { defineConfig } from "tsup";

export default defineConfig({
  entry: { index: "src/index.ts", testing: "src/testing/index.ts", "mcp-config": "src/mcp-config/index.ts" },
  format: "esm",
  target: "node22",
  // tsup sets `baseUrl`, which TypeScript 6 deprecates.
  dts: { compilerOptions: { ignoreDeprecations: "6.0" } },
  removeNodeProtocol: false,
  clean: true,
});
