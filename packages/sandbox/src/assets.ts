import { readFile } from "node:fs/promises";

/** The parts of QuickJS that add `URL`, `TextEncoder`, `Headers`, `crypto` and `structuredClone`. */
export const ENGINE_EXTENSIONS: readonly string[] = ["url", "encoding", "headers", "crypto", "structured-clone"];

/** The compiled engine. Threads share its code. */
export interface Engine {
  readonly workerUrl: URL;
  readonly wasm: object;
  readonly extensions: { readonly name: string; readonly wasm: object }[];
}

// Node's types do not declare this global.
declare const WebAssembly: { compile(bytes: Uint8Array): Promise<object> };

const asset = (file: string): URL => new URL(`sandbox-${file}`, new URL("../assets/", import.meta.url));
const compile = async (name: string): Promise<object> => WebAssembly.compile(await readFile(asset(`${name}.wasm`)));

let engine: Promise<Engine> | undefined;

/** Compiles the engine once a process. */
export function loadEngine(): Promise<Engine> {
  engine ??= Promise.all([
    compile("quickjs"),
    Promise.all(ENGINE_EXTENSIONS.map(async (name) => ({ name, wasm: await compile(name) }))),
  ]).then(
    ([wasm, extensions]) => ({ workerUrl: asset("worker.mjs"), wasm, extensions }),
    (error: unknown) => {
      engine = undefined;
      throw error;
    },
  );
  return engine;
}
