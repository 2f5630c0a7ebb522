export const LIMITS = {
  /** For the runtime's start, for each of its answers, and for the trial command. */
  runtimeMs: 20_000,
  /** How long the runtime has to clean up before it is killed. */
  graceMs: 5_000,
  /** How many things one report names. */
  namedStops: 5,
  /** How many paths of one kind `/confine` lists. */
  listedPaths: 40,
  /** Of the end of a command's output, which is searched for what the sandbox has stopped. */
  searchedCharacters: 100_000,
  /** Of a configuration file that is read to see whether it is harmless. */
  smallFileBytes: 64 * 1024,
  /** A project's package caches are removed when it has run no command for this long. */
  cacheDays: 30,
} as const;
