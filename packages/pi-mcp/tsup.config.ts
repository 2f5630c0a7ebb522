import { bundle, DECLARATIONS } from "../../scripts/build/bundle.ts";

export default bundle({
  entry: ["src/index.ts"],
  dts: DECLARATIONS,
  // Core is a peer for its types alone. An install may lack it, and the host would then load pi-mcp through jiti.
  noExternal: [/^@pi-host\//],
  alias: { "@modelcontextprotocol/client/_shims": "./src/protocol/client-shims.ts" },
});
