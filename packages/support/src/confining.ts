/**
 * The channel of `pi.events` on which an extension says that it confines commands. `bash` then takes the argument
 * `unconfined`, which the event's text describes to the model.
 */
export const SHELL_CONFINED = "builtin-tools:shell-confined";

/** The channel on which `pi-host doctor` asks pi-confine for its findings. */
export const CONFINE_CHECK = "pi-confine:check";
