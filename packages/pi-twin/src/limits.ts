/** Every bound of the twin. */
export interface Limits {
  /** How long a turn waits for Pi and for servers that are starting. The setting `waitSeconds` replaces it. */
  readonly waitMs: number;
  /** How long Pi may take to shut down. With the grace after it, it fits in the host's 5 s for cleanups. */
  readonly shutdownMs: number;
  /** How long a process that is left over has between SIGTERM and SIGKILL. */
  readonly processGraceMs: number;
  /** How much of a schema that cannot be declared is quoted in its tool's description. */
  readonly quotedSchemaCharacters: number;
}

export const LIMITS: Limits = {
  waitMs: 10_000,
  shutdownMs: 3_000,
  processGraceMs: 1_000,
  quotedSchemaCharacters: 8_000,
};
