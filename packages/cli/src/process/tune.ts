const V8_FLAGS = [
  // V8 would go on doubling its young generation, for a throughput that an agent has no use for.
  "--semi-space-growth-factor=1",
  // Each request leaves a copy of the context behind. By default the heap may grow fourfold before those are collected.
  "--heap-growing-percent=60",
  // At the default, a fifteenth of this, the first model response sets off an optimising compile of `fetch`'s parser.
  "--wasm-tiering-budget=200000000",
];

/** What the start imports of Node's own. One that is missing here only loads more slowly. */
const NODE_MODULES = "child_process crypto diagnostics_channel fs/promises net os querystring timers/promises";

/** Sets the process up for a program that starts often and mostly waits. Only code that loads afterwards gains. */
export function tuneProcess(): void {
  // Most schemas here check a value or two, which is less work than compiling them. Every copy of zod reads this.
  Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

  // A changed V8 flag voids the compiled code that Node ships for its own modules. `fetch` brings in most of those
  // that an agent needs, so it loads first.
  if (process.features.cached_builtins) new Headers();
  for (const name of NODE_MODULES.split(" ")) process.getBuiltinModule(name);
  // An import of `fs` loads its streams too.
  void process.getBuiltinModule("node:fs").ReadStream;
  process.getBuiltinModule("node:v8").setFlagsFromString(V8_FLAGS.join(" "));

  // After the flags, since a cache holds for one set of flags.
  process.getBuiltinModule("node:module").enableCompileCache?.();
}

/**
 * Node stores a module's compiled code before the module has run, when V8 has compiled hardly any of its functions. So
 * each start would compile those that it calls again. A module that is imported through this is stored whole.
 */
export async function compiledWhole<Module>(load: () => Promise<Module>): Promise<Module> {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--no-lazy");
  return load().finally(() => setFlagsFromString("--lazy"));
}
