/** How long an exported extension's code may take to load. */
export const IMPORT_MS = 60_000;
/** How long an extension may hold the thread of its process under Claude Code, before that process is ended. */
export const BLOCKED_MS = 30_000;
/** After this wait, a hook of Claude Code's starts a read of its own, which stops its clock. */
export const OWN_READ_AFTER_MS = 500;
/** The most that `pi.exec` keeps of each stream by default. */
export const EXEC_OUTPUT_BYTES: number = 16 * 2 ** 20;
