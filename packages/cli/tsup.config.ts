import { existsSync } from "node:fs";
import { cp, mkdir, rm } from "node:fs/promises";
import { defineConfig } from "tsup";

/** The private packages whose run-time files the bundle reads from `../assets/`. */
const BUNDLED_PACKAGES = ["builtins", "sandbox", "kit"];

export default defineConfig({
  entry: ["src/pi-host.ts"],
  format: "esm",
  target: "node22",
  splitting: true,
  minify: true,
  clean: true,
  noExternal: [/./],
  removeNodeProtocol: false,
  // Bundled CommonJS expects these three.
  define: { __filename: "import.meta.filename", __dirname: "import.meta.dirname" },
  banner: { js: 'const require=process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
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
