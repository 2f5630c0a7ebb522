import * as z from "zod";

const MAX_WAIT_SECONDS = 600;

/** The `twin` object of `settings.json`. */
export interface TwinSettings {
  /** Pi packages: paths, package names, or the `npm:` and `git:` sources that `pi install` took. */
  readonly extensions: readonly string[];
  /** Those of them that may run agents of their own, outside the user's rules. */
  readonly unguardedExtensions: readonly string[];
  readonly waitSeconds?: number;
}

export const settingsSchema: z.ZodType<TwinSettings> = z.strictObject({
  extensions: z.array(z.string().trim().min(1)).default([]),
  unguardedExtensions: z.array(z.string().trim().min(1)).default([]),
  waitSeconds: z.number().positive().max(MAX_WAIT_SECONDS).optional(),
});
