/** Every error code of core, with its meaning. */
export const ERROR_CODES: Readonly<Record<ErrorCode, string>> = {
  invalid_argument: "A member of `pi` was given a value that it cannot use.",
  invalid_result: "A handler or a tool returned the wrong shape.",
  invalid_settings: "An extension's part of `settings.json` does not fit its schema.",
  unknown_hook: "`on` was given a name that is not a hook.",
  unknown_server: "A claim named a server that the client did not pass.",
  hook_blocked: 'A transform with `onError: "block"` failed, so the step that it guards did too.',
  timeout: "An activation, handler, barrier or cleanup passed its deadline.",
  too_late: "The step is over: extensions are loaded already, or this one has ended.",
  unsupported: "This host does not offer that member of `pi`.",
};

export type ErrorCode =
  | "invalid_argument"
  | "invalid_result"
  | "invalid_settings"
  | "unknown_hook"
  | "unknown_server"
  | "hook_blocked"
  | "timeout"
  | "too_late"
  | "unsupported";

/** An error with a code: one of core's, or in a subclass that package's. Know it by `code`: an extension may hold another copy of this class. */
export class PiHostError<Code extends string = ErrorCode> extends Error {
  override readonly name: string = "PiHostError";
  readonly code: Code;

  constructor(code: NoInfer<Code>, message: string) {
    super(message);
    this.code = code;
  }
}

/** Whether `error` carries this code, whichever copy of core made it. */
export function hasErrorCode(error: unknown, code: ErrorCode | (string & {})): boolean {
  return typeof error === "object" && error !== null && "code" in error && error.code === code;
}

/** The message of anything that can be thrown. Never throws itself. */
export function errorMessage(error: unknown): string {
  try {
    if (typeof error !== "object" || error === null) return String(error);
    return "message" in error && error.message ? String(error.message) : JSON.stringify(error);
  } catch {
    return "an error that cannot be printed";
  }
}
