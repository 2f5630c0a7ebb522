import { existsSync } from "node:fs";
import type { ExtensionAPI } from "@pi-host/core";
import { findPlaces } from "./places.ts";

/** Runs what was written for Claude Code or as an Agent Plugin. Where there is nothing, nothing more is imported. */
export async function activate(pi: ExtensionAPI): Promise<void> {
  const places = findPlaces(pi);
  const isUsed = places.projects.length > 0 || [places.plugins, places.user, places.managed].some(existsSync);
  const session = isUsed ? await (await import("./session.ts")).openSession(pi, places) : undefined;

  pi.registerCommand("plugin", {
    description: "List plugins and hooks, or install, update, remove, enable or disable a plugin",
    argumentHint: "[install SOURCE | update|remove|enable|disable NAME | marketplace add SOURCE]",
    async handler(args, ctx) {
      const { runPluginCommand } = await import("./manage/command.ts");
      await runPluginCommand(args, { pi, ctx, places, loaded: await session?.setup });
    },
  });
}
