// Writes assets/export/: what every exported folder holds beside the extension.
import { writeFileSync } from "node:fs";
import { defineConfig } from "tsup";
import { ASSETS, COMMONJS_GLOBALS, listBundled } from "../../scripts/build/bundle.ts";
import { licenceText, packagesBehindAssets } from "../../scripts/build/licences.ts";

const bundled = new Set(packagesBehindAssets("../sandbox"));

export default defineConfig([
  {
    ...ASSETS,
    ...COMMONJS_GLOBALS,
    outDir: "assets/export/runtime",
    splitting: true,
    entry: {
      claude: "src/claude/main.ts",
      opencode: "src/opencode/plugin.ts",
      pi: "src/pi/extension.ts",
      core: "../core/src/index.ts",
    },
    esbuildPlugins: [listBundled(bundled)],
    onSuccess: async () => writeFileSync("assets/export/runtime/THIRD-PARTY-LICENSES.txt", licenceText(bundled)),
  },
  // Claude Code reads a mod's source before it loads it, and needs `$`, `on` and `next` spelled as they are.
  { ...ASSETS, outDir: "assets/export/hooks", entry: { mod: "src/claude/mod.ts" }, minify: false },
]);
