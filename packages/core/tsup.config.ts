import { defineConfig } from "tsup";
import { DECLARATIONS } from "../../scripts/build/bundle.ts";

export default defineConfig({
  entry: { index: "src/index.ts", testing: "src/testing/index.ts", "mcp-config": "src/mcp-config/index.ts" },
  format: "esm",
  target: "node22",
  dts: DECLARATIONS,
  removeNodeProtocol: false,
  clean: true,
});
