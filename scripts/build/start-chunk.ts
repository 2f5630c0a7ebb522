import { resolve } from "node:path";
import { type Plugin, patch } from "./patches.ts";

const NAMESPACE = "after-start";
/** Modules that have only named exports, which `export *` passes on. */
const WRAPPED = /\.ts$|@earendil-works.pi-ai.dist/;

/**
 * esbuild makes a chunk for each set of `import()` calls that share a module, which cuts the start into a hundred files.
 * This has every such call import `start` too, so that all of its modules are in one set. `earlier` is the file whose
 * own `import()` comes before the start.
 */
export function startInOneChunk(start: string, earlier?: string): Plugin {
  return patch("the start in one chunk", (build, applied) => {
    build.onResolve({ filter: /./ }, async ({ kind, path, importer, resolveDir }) => {
      if (kind !== "dynamic-import" || (earlier && importer === resolve(earlier))) return undefined;
      const target = await build.resolve(path, { kind: "import-statement", importer, resolveDir });
      return !target.external && WRAPPED.test(target.path) ? { path: target.path, namespace: NAMESPACE } : undefined;
    });
    build.onLoad({ filter: /./, namespace: NAMESPACE }, ({ path }) => {
      applied();
      const contents = `import ${JSON.stringify(resolve(start))}; export * from ${JSON.stringify(path)};`;
      return { contents, resolveDir: process.cwd() };
    });
  });
}
