import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { bundle } from "../../scripts/build/bundle.ts";
import { lazySchemas } from "../../scripts/build/lazy-schemas.ts";
import { patch, rewrite } from "../../scripts/build/patches.ts";
import { startInOneChunk } from "../../scripts/build/start-chunk.ts";

/**
 * The harness lends all of zod to extensions, through `import("zod")`. As one copy with ours, that would load every
 * locale at every start. This gives the dynamic import a copy of its own, so that ours can be tree-shaken.
 */
const lentZod = patch("a second zod to lend", (build, applied) => {
  const suffix = "?lent";
  build.onResolve({ filter: /^zod$/ }, async ({ kind, path, resolveDir }) => {
    if (kind !== "dynamic-import") return undefined;
    return { path: (await build.resolve(path, { kind: "import-statement", resolveDir })).path, suffix };
  });
  build.onLoad({ filter: /[\\/]zod[\\/]/ }, async (file) => {
    if (file.suffix !== suffix) return undefined;
    return { contents: await readFile(file.path), pluginData: suffix };
  });
  build.onResolve({ filter: /^\./ }, ({ pluginData, path, resolveDir }) => {
    if (pluginData !== suffix) return undefined;
    applied();
    return { path: join(resolveDir, path), suffix };
  });
});

/**
 * The ACP SDK yields through a `MessageChannel` where it finds one, and through `setImmediate` elsewhere. Node loads
 * all of `fetch` for a channel's first message, which would hold up `initialize` and so the start of every MCP server.
 */
const acpWithoutChannel = rewrite("no MessageChannel", /@agentclientprotocol.sdk.dist.core.jsonrpc\.js$/, (code) =>
  code.replace('typeof MessageChannel !== "function"', "true"),
);

export default bundle({
  entry: {
    "pi-host": "src/pi-host.ts",
    "watchdog-thread": "src/process/watchdog/thread.ts",
    testing: "src/testing.ts",
  },
  assetsFrom: ["support", "builtins", "sandbox", "kit", "export"],
  esbuildPlugins: [
    lentZod,
    startInOneChunk("src/acp/serve.ts", "src/pi-host.ts"),
    acpWithoutChannel,
    lazySchemas(/@agentclientprotocol.sdk.*zod\.gen\.js$/, /^z[A-Z]/),
  ],
});
