// Changes to bundled libraries. Each fails the build when it no longer applies, so that an update cannot undo it unseen.
import { readFile } from "node:fs/promises";
import type { Options } from "tsup";

export type Plugin = NonNullable<Options["esbuildPlugins"]>[number];
type Build = Parameters<Plugin["setup"]>[0];

/** `setup` calls `applied` whenever the patch takes effect. */
export function patch(name: string, setup: (build: Build, applied: () => void) => void): Plugin {
  return {
    name,
    setup(build) {
      let isApplied = false;
      setup(build, () => {
        isApplied = true;
      });
      build.onEnd(({ errors }) => {
        if (isApplied || errors.length > 0) return undefined;
        return { errors: [{ text: `The patch "${name}" matches nothing. Has the library changed?` }] };
      });
    },
  };
}

/** Rewrites the JavaScript of the `files`. `edit` must change each. */
export function rewrite(name: string, files: RegExp, edit: (code: string) => string): Plugin {
  return patch(`${name} in ${files.source}`, (build, applied) => {
    build.onLoad({ filter: files }, async ({ path }) => {
      const code = await readFile(path, "utf8");
      const contents = edit(code);
      if (contents === code) throw new Error(`The patch "${name}" no longer changes ${path}`);
      applied();
      return { contents };
    });
  });
}

/** Bundles the file at `path` in place of the module `specifier`. */
export function substitute(specifier: RegExp, path: string): Plugin {
  return patch(`a stand-in for ${specifier.source}`, (build, applied) => {
    build.onResolve({ filter: specifier }, () => {
      applied();
      return { path };
    });
  });
}
