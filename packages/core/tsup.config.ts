import { defineConfig } from "tsup";
import { DECLARATIONS, ESM } from "../../scripts/build/bundle.ts";

export default defineConfig({
  ...ESM,
  entry: {
    index: "src/index.ts",
    host: "src/host.ts",
    testing: "src/testing/index.ts",
    "mcp-config": "src/mcp-config/index.ts",
  },
  dts: DECLARATIONS,
});
