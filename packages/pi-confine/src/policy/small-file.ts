import { readRegularFile } from "@pi-host/support/regular-file";
import { LIMITS } from "../limits.ts";

/** Nothing for what is missing, large or no file. */
export function readSmallFile(path: string): string | undefined {
  try {
    return readRegularFile(path, LIMITS.smallFileBytes).toString();
  } catch {
    return undefined;
  }
}
