import { errorMessage } from "@pi-host/core";
import { parseArguments } from "../arguments.ts";
import { createEnvironment } from "../environment.ts";
import { EXIT, UsageError } from "../exit-codes.ts";
import { createInteraction } from "./interaction.ts";
import { signIn } from "./sign-in.ts";

const OPTIONS = { "api-key": { type: "boolean" }, oauth: { type: "boolean" } } as const;

/** `pi-host login`, and `--terminal-login`. */
export async function login(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, 1);
  if (values["api-key"] && values.oauth) throw new UsageError("Give --api-key or --oauth, not both");
  const method = (values.oauth && "oauth") || (values["api-key"] && "api_key") || undefined;
  const environment = createEnvironment();
  const cancellation = new AbortController();
  try {
    await signIn(environment, createInteraction(cancellation), { provider: positionals[0], method });
    return EXIT.ok;
  } catch (error) {
    if (cancellation.signal.aborted) return EXIT.interrupted;
    throw error instanceof UsageError ? error : new Error(environment.scope.redact(errorMessage(error)));
  }
}
