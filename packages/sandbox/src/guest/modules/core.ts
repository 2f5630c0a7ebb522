// What `@pi-host/core` gives a sandboxed extension: the part that an extension, and not a host, has use for.
export {
  defineHook,
  ERROR_CODES,
  errorMessage,
  hasErrorCode,
  oneLine,
  PiHostError,
  textOf,
  untilAborted,
} from "@pi-host/core";
