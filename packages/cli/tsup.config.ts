import { join } from "node:path";
import { bundle } from "../../scripts/build/bundle.ts";
import { lazySchemas } from "../../scripts/build/lazy-schemas.ts";
import { patch, rewrite } from "../../scripts/build/patches.ts";

/**
 * The harness lends all of zod to extensions, through `import("zod")`. As one copy with ours, that would load every
 * locale at every start. This gives the dynamic import a copy of its own, so that ours can be tree-shaken.
 */
const lentZod = patch("a second zod to lend", (build, applied) => {
  const suffix = "?lent";
  build.onResolve({ filter: /^zod$/ }, async ({ kind, path, resolveDir }) => {
    if (kind !== "dynamic-import") return undefined;
    applied();
    return { path: (await build.resolve(path, { kind: "import-statement", resolveDir })).path, suffix };
  });
  build.onResolve({ filter: /^\..*\.js$/ }, ({ importer, path, resolveDir }) =>
    importer.endsWith(suffix) ? { path: join(resolveDir, path), suffix } : undefined,
  );
});

/**
 * The ACP SDK yields through a `MessageChannel` where it finds one, and through `setImmediate` elsewhere. Node loads
 * all of `fetch` for a channel's first message, which would hold up `initialize` and so the start of every MCP server.
 */
const acpWithoutChannel = rewrite("no MessageChannel", /@agentclientprotocol.sdk.dist.core.jsonrpc\.js$/, (code) =>
  code.replace('typeof MessageChannel !== "function"', "true"),
);

export default bundle({
  entry: { "pi-host": "src/pi-host.ts", "watchdog-thread": "src/process/watchdog/thread.ts" },
  assetsFrom: ["builtins", "sandbox", "kit"],
  esbuildPlugins: [lentZod, acpWithoutChannel, lazySchemas(/@agentclientprotocol.sdk.*zod\.gen\.js$/, /^z[A-Z]/)],
});
