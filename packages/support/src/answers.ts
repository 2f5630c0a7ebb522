/** Whether a model's answer failed or was cancelled, so that neither its calls nor its usage can be relied on. */
export function isBrokenOff({ stopReason }: { readonly stopReason?: string }): boolean {
  return stopReason === "error" || stopReason === "aborted";
}
