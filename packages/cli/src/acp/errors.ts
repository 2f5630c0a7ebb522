import { RequestError } from "@agentclientprotocol/sdk";
import { errorMessage, type ProcessScope } from "@pi-host/core";
import { HarnessError } from "@pi-host/harness";

export const NOT_FOUND: number = -32002;
const AUTH_REQUIRED = -32000;
const INVALID_PARAMS = -32602;
const INTERNAL = -32603;

const RPC_CODES: Partial<Record<HarnessError["code"], number>> = {
  invalid_request: INVALID_PARAMS,
  unknown_model: INVALID_PARAMS,
  unknown_session: NOT_FOUND,
  auth_required: AUTH_REQUIRED,
};

/** The cause goes in `message`, which is all that most editors show. */
export function toRequestError(error: unknown, scope: ProcessScope, sessionId?: string): RequestError {
  const about = sessionId === undefined ? undefined : { sessionId };
  if (error instanceof RequestError) return new RequestError(error.code, error.message, error.data ?? about);
  const message = scope.redact(errorMessage(error));
  if (error instanceof HarnessError) {
    scope.logger("pi-host").warn(`A request failed: ${message}`);
    return new RequestError(RPC_CODES[error.code] ?? INTERNAL, message, { code: error.code, ...about });
  }
  scope.logger("pi-host").error("A request failed", error);
  return new RequestError(INTERNAL, message, about);
}
