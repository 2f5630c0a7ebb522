import { realpathSync } from "node:fs";
import type { ExtensionAPI } from "@pi-host/core";
import { findAgentDir } from "./config/paths.ts";
import { settingsSchema } from "./config/settings.ts";
import { LIMITS } from "./limits.ts";
import { linkSession } from "./session/link.ts";
import { Twin } from "./shared/twin.ts";

/** Lends this session the tools of its folder's twin. Pi is imported later, and only when there is work for it. */
export function activate(pi: ExtensionAPI): void {
  const { extensions: packages, unguardedExtensions: unguarded, waitSeconds } = pi.settings(settingsSchema);
  const place = { cwd: realpathSync(pi.cwd), home: pi.home, agentDir: findAgentDir(), packages, unguarded };
  const twin = pi.shared(JSON.stringify(place), (scope) => new Twin(place, scope, LIMITS), { slot: place.agentDir });
  linkSession(pi, twin, waitSeconds === undefined ? LIMITS.waitMs : waitSeconds * 1000);
}
