import type { ExtensionContext } from "@pi-host/core";
import type { Limits } from "../limits.ts";

/** How many results a listing gives. */
export interface ResultLimit {
  readonly limit: number;
  readonly isForScript: boolean;
  /** The call fails rather than leave a result out. */
  readonly needsAll: boolean;
}

/** A model reads that a list goes on, but a script would take its start for the whole. */
export function resultLimit(
  given: number | undefined,
  forModel: number,
  limits: Limits,
  ctx: ExtensionContext,
): ResultLimit {
  const isForScript = ctx.callerId !== undefined;
  const limit = given ?? (isForScript ? limits.scriptResults : forModel);
  return { limit: Math.floor(limit), isForScript, needsAll: isForScript && given === undefined };
}
