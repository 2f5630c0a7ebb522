import { HarnessError } from "../errors.ts";
import type { Answer } from "./model.ts";

export function providerError(answer: Answer): HarnessError {
  const id = `${answer.provider}/${answer.model}`;
  const reason = answer.errorMessage ?? "the request was broken off";
  if (answer.failure?.kind !== "unauthorized") return new HarnessError("provider_error", `${id} failed: ${reason}`);
  const advice = `Check the key of ${answer.provider}, or run \`pi-host login\`.`;
  return new HarnessError("auth_required", `${id} refused the credentials: ${reason.replace(/\.$/, "")}. ${advice}`);
}
