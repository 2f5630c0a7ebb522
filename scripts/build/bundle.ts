import { cpSync, rmSync, writeFileSync } from "node:fs";
import type { Options } from "tsup";
import { licenceText, packageOf, packagesBehindAssets } from "./licences.ts";
import type { Plugin } from "./patches.ts";

export interface BundleOptions extends Options {
  /** Private packages whose run-time files the bundle reads from `../assets/`. */
  assetsFrom?: readonly string[];
}

/** tsup sets `baseUrl`, which TypeScript 6 deprecates. */
export const DECLARATIONS: { compilerOptions: object } = { compilerOptions: { ignoreDeprecations: "6.0" } };

/** What every build has: ESM for Node, made from the workspace's source. */
export const ESM: Options = {
  format: "esm",
  target: "node22",
  clean: true,
  removeNodeProtocol: false,
  esbuildOptions(esbuild) {
    esbuild.conditions = ["@pi-host/source", "module"];
    // The UMD builds that `main` often names hide their imports from the bundler.
    esbuild.mainFields = ["module", "main"];
  },
};

/** What bundled CommonJS expects to find. */
export const COMMONJS_GLOBALS: Options = {
  define: { __filename: "import.meta.filename", __dirname: "import.meta.dirname" },
  banner: { js: 'const require=process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
};

/** Files in `assets/` that are loaded by their path, such as a worker's. Each holds all that it imports. */
export const ASSETS: Options = {
  ...ESM,
  outDir: "assets",
  splitting: false,
  minify: true,
  noExternal: [/./],
};

/** Adds the folder of each package that gets into the output to `bundled`. */
export function listBundled(bundled: Set<string>): Plugin {
  return {
    name: "list-bundled",
    setup(build) {
      build.onEnd(({ metafile }) => {
        const files = Object.values(metafile?.outputs ?? {}).flatMap(({ inputs }) => Object.keys(inputs));
        // The inputs that a plugin has made up are named `NAMESPACE:PATH`.
        const onDisk = files.filter((file) => !/^[\w-]{2,}:/.test(file));
        for (const folder of onDisk.flatMap((file) => packageOf(file) ?? [])) bundled.add(folder);
      });
    },
  };
}

/**
 * The build of a package that carries others inside it: a flat `dist/`, with their licences.
 * tsup leaves out only what `package.json` lists as a dependency or a peer.
 */
export function bundle({ assetsFrom = [], esbuildPlugins = [], ...options }: BundleOptions): Options {
  const bundled = new Set<string>();
  return {
    ...ESM,
    ...COMMONJS_GLOBALS,
    minify: true,
    esbuildPlugins: [...esbuildPlugins, listBundled(bundled)],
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
