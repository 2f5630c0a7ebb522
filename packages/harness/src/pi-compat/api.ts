import type { ExtensionAPI } from "@pi-host/core";
import type { PiHost } from "./host.ts";

export function createPiAPI(pi: ExtensionAPI, _name: string, _host?: PiHost): ExtensionAPI {
  return pi;
}
