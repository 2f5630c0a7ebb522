/** Every bound of the store. */
export interface StoreLimits {
  /** Of one extension, unpacked and with its dependencies. */
  readonly bytes: number;
  /** Files and folders of one extension. */
  readonly files: number;
  /** For one run of npm. */
  readonly npmMs: number;
}

export const STORE_LIMITS: StoreLimits = {
  bytes: 256 * 2 ** 20,
  files: 20_000,
  npmMs: 300_000,
};
