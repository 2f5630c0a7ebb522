import * as z from "zod";

/** What a call does. Rules, protected files, modes and undo decide by it. */
export interface Effects {
  /** The files and folders that it reads. */
  readonly reads: readonly string[];
  /** The files and folders that it makes, changes or removes. */
  readonly writes: readonly string[];
  /** The shell lines that it runs. */
  readonly runs: readonly string[];
  /** The URLs that it fetches. */
  readonly fetches: readonly string[];
}

/** The name of one list of `Effects`. */
export type EffectKind = keyof Effects;

/** Effects as a tool states them. A list that is left out is empty, and a path may start at the call's folder. */
export interface DeclaredEffects extends Partial<Effects> {
  /** The shell that runs the lines, if it is not bash. */
  readonly shell?: string;
  /**
   * In the folders of `reads`, the tool opens no file that `pi.getReadPermission` does not allow. Without this, a folder
   * counts as all that it holds.
   */
  readonly skipsGuarded?: boolean;
}

export const EFFECT_KINDS: readonly EffectKind[] = ["reads", "writes", "runs", "fetches"];

export const NO_EFFECTS: Effects = Object.freeze({ reads: [], writes: [], runs: [], fetches: [] });

const list = z.array(z.string()).optional();

/** Strict, so that a slip such as `write` stops the call instead of hiding what it does. */
export const declaredEffectsSchema: z.ZodType<DeclaredEffects> = z.strictObject({
  reads: list,
  writes: list,
  runs: list,
  fetches: list,
  shell: z.string().optional(),
  skipsGuarded: z.boolean().optional(),
});
