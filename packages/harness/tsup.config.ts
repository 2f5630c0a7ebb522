import { bundle, DECLARATIONS } from "../../scripts/build/bundle.ts";

// A library: its dependencies stay outside, and only the private packages are bundled in.
export default bundle({
  entry: { index: "src/index.ts", testing: "src/testing/index.ts" },
  dts: DECLARATIONS,
  minify: false,
  assetsFrom: ["support", "builtins", "sandbox"],
});
