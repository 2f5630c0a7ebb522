import { join } from "node:path";
import { bundle, DECLARATIONS } from "../../scripts/build/bundle.ts";
import { lazySchemas } from "../../scripts/build/lazy-schemas.ts";
import { substitute } from "../../scripts/build/patches.ts";
import { startInOneChunk } from "../../scripts/build/start-chunk.ts";

const SCHEMA_FILES = [
  /@modelcontextprotocol.core.dist.schemas-.*\.mjs$/,
  /@modelcontextprotocol.core.dist.auth-.*\.mjs$/,
  /@modelcontextprotocol.client.dist.src-.*\.mjs$/,
];

export default bundle({
  entry: ["src/index.ts"],
  dts: DECLARATIONS,
  // Core is a peer for its types alone. An install may lack it, and the host would then load pi-mcp through jiti.
  noExternal: [/^@pi-host\//],
  esbuildPlugins: [
    startInOneChunk("src/index.ts"),
    substitute(/^@modelcontextprotocol\/client\/_shims$/, join(import.meta.dirname, "src/protocol/client-shims.ts")),
    ...SCHEMA_FILES.map((files) => lazySchemas(files, /Schema(?:\$\d+)?$/)),
  ],
});
