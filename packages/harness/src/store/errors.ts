import { PiHostError } from "@pi-host/core";

export type StoreErrorCode =
  /** The source is missing, too large, unsafe to unpack or not an extension. */
  | "install_refused"
  | "not_installed"
  /** The version to approve is no longer the one that waits. */
  | "stale_approval"
  /** A copy no longer matches its hash. */
  | "copy_changed";

/** An error of the store, with a message for the user. Know it by `code`. */
export class StoreError extends PiHostError<StoreErrorCode> {
  override readonly name: string = "StoreError";
}

export function refuse(problem: string): never {
  throw new StoreError("install_refused", problem);
}
