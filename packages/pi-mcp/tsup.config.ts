import { bundle, DECLARATIONS } from "../../scripts/build/bundle.ts";

export default bundle({
  entry: ["src/index.ts"],
  dts: DECLARATIONS,
  alias: { "@modelcontextprotocol/client/_shims": "./src/protocol/client-shims.ts" },
});
