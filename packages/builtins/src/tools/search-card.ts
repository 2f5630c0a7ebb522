import { type ExtensionAPI, oneLine, type ToolCard } from "@pi-host/core";
import { displayPath, resolvePath } from "../files/paths.ts";

const MAX_PATTERN_LENGTH = 120;

export function searchCard(pi: ExtensionAPI, verb: string, params: { pattern: string; path?: string }): ToolCard {
  const root = resolvePath(pi, params.path ?? ".");
  const place = root === pi.cwd ? "" : ` in ${displayPath(pi, root)}`;
  const title = `${verb} "${oneLine(params.pattern, MAX_PATTERN_LENGTH)}"${place}`;
  return { kind: "search", title, locations: [{ path: root }] };
}
