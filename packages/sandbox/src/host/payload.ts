import { formatBytes } from "@pi-host/support/text";
import type { SandboxLimits } from "../limits.ts";
import { SandboxError } from "./errors.ts";

/** Reading a payload, changing it and sending it back takes several copies of it. */
const SHARE_OF_MEMORY = 1 / 8;

/** The engine keeps a text in one byte a character, or in two once any character is past Latin-1. */
function bytesInEngine(json: string): number {
  let bytes = json.length;
  JSON.parse(json, (_key, value: unknown) => {
    if (typeof value === "string" && /[\u0100-\uffff]/.test(value)) bytes += value.length;
    return value;
  });
  return bytes;
}

/** Fails one call that would use up the guest's memory. The guest did not choose its size, and must not be stopped for it. */
export function assertFits(json: string, { memoryBytes }: SandboxLimits): void {
  const most = memoryBytes * SHARE_OF_MEMORY;
  if (json.length * 2 <= most || (json.length <= most && bytesInEngine(json) <= most)) return;
  throw new SandboxError("limit_exceeded", `This is too large for a sandbox, which takes ${formatBytes(most)} at once`);
}
