import { cpSync, rmSync, writeFileSync } from "node:fs";
import type { Options } from "tsup";
import { licenceText, packageOf, packagesBehindAssets } from "./licences.ts";

export interface BundleOptions extends Options {
  /** Private packages whose run-time files the bundle reads from `../assets/`. */
  assetsFrom?: readonly string[];
  alias?: Record<string, string>;
}

/** tsup sets `baseUrl`, which TypeScript 6 deprecates. */
export const DECLARATIONS: { compilerOptions: object } = { compilerOptions: { ignoreDeprecations: "6.0" } };

/**
 * The build of a package that carries others inside it: split ESM in a flat `dist/`, with their licences.
 * tsup leaves out only what `package.json` lists as a dependency or a peer.
 */
export function bundle({ assetsFrom = [], alias, esbuildPlugins = [], ...options }: BundleOptions): Options {
  const bundled = new Set<string>();
  return {
    format: "esm",
    target: "node22",
    splitting: true,
    minify: true,
    clean: true,
    removeNodeProtocol: false,
    // Bundled CommonJS expects these three.
    define: { __filename: "import.meta.filename", __dirname: "import.meta.dirname" },
    banner: { js: 'const require=process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    esbuildOptions(esbuild) {
      esbuild.alias = alias;
      esbuild.metafile = true;
      esbuild.conditions = ["@pi-host/source", "module"];
      // The UMD builds that `main` often names hide their imports from the bundler.
      esbuild.mainFields = ["module", "main"];
    },
    esbuildPlugins: [
      ...esbuildPlugins,
      {
        name: "bundled-packages",
        setup: (build) =>
          build.onEnd(({ metafile }) => {
            const files = Object.values(metafile?.outputs ?? {}).flatMap(({ inputs }) => Object.keys(inputs));
            for (const folder of files.flatMap((file) => packageOf(file) ?? [])) bundled.add(folder);
          }),
      },
    ],
    async onSuccess() {
      rmSync("assets", { recursive: true, force: true });
      for (const name of assetsFrom) {
        cpSync(`../${name}/assets`, "assets", { recursive: true });
        for (const folder of packagesBehindAssets(`../${name}`)) bundled.add(folder);
      }
      writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licenceText(bundled));
    },
    ...options,
  };
}
