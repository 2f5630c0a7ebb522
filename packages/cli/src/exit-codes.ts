/** How the command ends. After a signal it is 128 plus the signal's number. */
export const EXIT = {
  ok: 0,
  failed: 1,
  /** The command line, or a file or value that it names, is wrong. */
  usage: 2,
  /** There is no model, or no credential for it. */
  signIn: 3,
  /** The answer was cut short. */
  incomplete: 4,
  /** A tool call needed a permission that nobody was there to give. */
  notPermitted: 5,
  interrupted: 130,
} as const;

export { UsageError } from "@pi-host/support/arguments";

const EXIT_FOR_ERROR: Readonly<Record<string, number>> = {
  auth_required: EXIT.signIn,
  invalid_request: EXIT.usage,
  unknown_model: EXIT.usage,
  unknown_session: EXIT.usage,
};

/** The exit code for a session's failure. */
export function exitCodeFor(error: unknown): number {
  return EXIT_FOR_ERROR[Object(error).code] ?? EXIT.failed;
}
