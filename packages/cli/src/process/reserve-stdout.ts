import { syncBuiltinESMExports } from "node:module";

// Not imports, which would load every lazy part of these modules.
const fs = process.getBuiltinModule("node:fs");
const childProcess = process.getBuiltinModule("node:child_process");

const FILE_WRITERS = ["write", "writev", "writeFile", "appendFile"].flatMap((name) => [name, `${name}Sync`]);

/**
 * Returns the real stdout, and sends to stderr whatever else is written there from now on. Node cannot move a file
 * descriptor, so each way to reach it is redirected: the stream, the descriptor's number, and a child that inherits it.
 */
export function reserveStdout(): NodeJS.WriteStream {
  const { stdout } = process;
  Object.defineProperty(process, "stdout", { configurable: true, enumerable: true, get: () => process.stderr });
  for (const name of FILE_WRITERS)
    mapArguments(fs, name, (value, index) => (index === 0 && (value === 1 || value === "/dev/stdout") ? 2 : value));
  for (const name of ["spawnSync", "execSync", "execFileSync"]) mapArguments(childProcess, name, withoutOurStdio);
  mapArguments(childProcess.ChildProcess.prototype, "spawn", withoutOurStdio);
  syncBuiltinESMExports();
  return stdout;
}

/** A child gets stderr for stdout, and no stdin, where it would take the editor's messages. */
function withoutOurStdio(options: unknown): unknown {
  if (typeof options !== "object" || options === null || !("stdio" in options)) return options;
  const stdio = options.stdio === "inherit" ? [0, 1, 2] : options.stdio;
  if (!Array.isArray(stdio)) return options;
  const redirect = (entry: unknown, index: number): unknown => {
    const descriptor = entry === "inherit" ? index : entry;
    if (descriptor === 0 && !process.stdin.isTTY) return "ignore";
    return descriptor === 1 ? 2 : entry;
  };
  return { ...options, stdio: stdio.map(redirect) };
}

function mapArguments(owner: object, name: string, map: (value: unknown, index: number) => unknown): void {
  const original: (...args: unknown[]) => unknown = Reflect.get(owner, name);
  const apply = (_: unknown, self: unknown, args: unknown[]): unknown => original.apply(self, args.map(map));
  Reflect.set(owner, name, new Proxy(original, { apply }));
}
