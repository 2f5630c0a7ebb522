/** The files that `tsup.config.ts` writes. `assets/` lies beside `src/`, and beside a bundle's `dist/`. */
export const ASSETS: Readonly<Record<"codemodeWorker" | "codemodeWasm" | "htmlWorker" | "changelog", URL>> = {
  codemodeWorker: new URL("../assets/codemode-worker.mjs", import.meta.url),
  codemodeWasm: new URL("../assets/codemode-quickjs.wasm", import.meta.url),
  htmlWorker: new URL("../assets/html-worker.mjs", import.meta.url),
  changelog: new URL("../assets/changelog.md", import.meta.url),
};
