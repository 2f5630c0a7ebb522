// Writes assets/: the engine, the thread's script, and the code that runs inside QuickJS.
import { copyFile, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { ENGINE_EXTENSIONS } from "../src/assets.ts";

const root = join(import.meta.dirname, "..");
const asset = (file: string): string => join(root, "assets", `sandbox-${file}`);

/** Core's entry point also reaches its host, which is shaken out here but must still resolve. */
const withoutNode: Plugin = {
  name: "without-node",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:|^util$/ }, ({ path }) =>
      path === "node:util"
        ? { path: join(root, "src/guest/modules/node-util.ts") }
        : { external: true, sideEffects: false },
    );
  },
};

function bundle(entry: string, file: string, options: BuildOptions): Promise<unknown> {
  const entryPoints = [join(root, "src", entry)];
  const common = { bundle: true, minify: true, format: "esm", target: "es2024", logLevel: "warning" } as const;
  return build({ ...common, entryPoints, outfile: asset(file), conditions: ["@pi-host/source"], ...options });
}

const guest: BuildOptions = { platform: "neutral", mainFields: ["module", "main"], plugins: [withoutNode] };
const copyFromEngine = (file: string, name: string): Promise<void> =>
  copyFile(fileURLToPath(import.meta.resolve(`quickjs-wasi/${file}`)), asset(`${name}.wasm`));

await mkdir(join(root, "assets"), { recursive: true });
await Promise.all([
  copyFromEngine("quickjs.wasm", "quickjs"),
  ...ENGINE_EXTENSIONS.map((name) => copyFromEngine(`${name}.so`, name)),
  bundle("worker/main.ts", "worker.mjs", { platform: "node", mainFields: ["module", "main"] }),
  bundle("guest/main.ts", "runtime.js", { ...guest, format: "iife", globalName: "runtime" }),
  ...["core", "zod", "json-schema"].map((name) => bundle(`guest/modules/${name}.ts`, `${name}.js`, guest)),
]);
