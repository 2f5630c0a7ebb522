import { PiHostError } from "@pi-host/core";

export type HarnessErrorCode =
  | "invalid_request"
  | "invalid_config"
  | "unknown_session"
  | "session_locked"
  | "unknown_model"
  | "auth_required"
  | "provider_error"
  | "storage_error"
  | "closed";

/** A failure that the user can act on. Its message names the cause and holds no secret. */
export class HarnessError extends PiHostError<HarnessErrorCode> {
  override readonly name: string = "HarnessError";
}
