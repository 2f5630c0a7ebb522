import type { ExtensionAPI } from "@pi-host/core";
import * as z from "zod";

export function activate(pi: ExtensionAPI): void {
  const { allow } = pi.settings(z.object({ allow: z.array(z.string()).default([]) }));
  const others = pi.clientMcpServers.map(({ name }) => name).filter((name) => !allow.includes(name));

  // pi-mcp loads last and connects only what is left, so a server that is claimed here never starts.
  const held = pi.claimClientMcpServers(others);
  if (held.length > 0) pi.notify(`Not connected, because the allowlist lacks them: ${held.join(", ")}`);
}
