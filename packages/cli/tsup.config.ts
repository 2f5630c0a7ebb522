import { existsSync } from "node:fs";
import { cp, mkdir, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { defineConfig, type Options } from "tsup";

/** The private packages whose run-time files the bundle reads from `../assets/`. */
const BUNDLED_PACKAGES = ["builtins", "sandbox", "kit"];

/**
 * The harness lends all of zod to extensions, through `import("zod")`. As one copy with ours, that would load every
 * locale at every start. This gives the dynamic import a copy of its own, so that ours can be tree-shaken.
 */
const lentZod: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "lent-zod",
  setup(build) {
    const namespace = "lent";
    build.onResolve({ filter: /^zod$/ }, async ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      return { path: (await build.resolve(path, { kind: "import-statement", resolveDir })).path, namespace };
    });
    build.onResolve({ filter: /^\./, namespace }, ({ importer, path }) => ({
      path: join(dirname(importer), path),
      namespace,
    }));
    build.onLoad({ filter: /./, namespace }, async ({ path }) => ({ contents: await readFile(path) }));
  },
};

export default defineConfig({
  entry: ["src/pi-host.ts"],
  format: "esm",
  target: "node22",
  splitting: true,
  minify: true,
  clean: true,
  removeNodeProtocol: false,
  // Bundled CommonJS expects these three.
  define: { __filename: "import.meta.filename", __dirname: "import.meta.dirname" },
  banner: { js: 'const require=process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  esbuildPlugins: [lentZod],
  esbuildOptions(options) {
    options.conditions = ["@pi-host/source", "module"];
    // The UMD builds that `main` often names hide their imports from the bundler.
    options.mainFields = ["module", "main"];
  },
  async onSuccess() {
    await rm("assets", { recursive: true, force: true });
    await mkdir("assets");
    for (const folder of BUNDLED_PACKAGES.map((name) => `../${name}/assets`).filter(existsSync)) {
      await cp(folder, "assets", { recursive: true });
    }
  },
});
