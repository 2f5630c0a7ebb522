import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ExtensionAPI, McpServerDefinition } from "@pi-host/core";
import { MCP_SERVER_CHECKS, type McpServerChecks } from "@pi-host/support/shared-hooks";
import { matchesWildcard } from "@pi-host/support/wildcard";
import * as z from "zod";
import { readManagedFolder } from "../formats/claude-folder.ts";
import { readObject } from "../formats/source.ts";
import { LOCAL_SETTINGS, type Places, SHARED_SETTINGS } from "../places.ts";

const entrySchema = z.union([
  z.strictObject({ serverName: z.string() }),
  z.strictObject({ serverCommand: z.array(z.string()) }),
  z.strictObject({ serverUrl: z.string() }),
]);

/** A pattern with no path covers every path, and one with no port every port. */
function coversUrl(pattern: string, address: string): boolean {
  const url = URL.parse(address);
  if (!url) return false;
  const host = url.hostname.replace(/\.$/, "");
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  const origins = [`${url.protocol}//${host}`, `${url.protocol}//${host}:${port}`];
  const spellings = origins.flatMap((origin) =>
    ["", url.pathname, url.pathname + url.search].map((path) => origin + path),
  );
  const pieces = pattern.toLowerCase().split("*");
  return spellings.some((spelling) => matchesWildcard(pieces, spelling.toLowerCase()));
}

function covers(entry: z.infer<typeof entrySchema>, server: McpServerDefinition): boolean {
  // Claude Code writes a plugin's server with colons.
  if ("serverName" in entry) return [entry.serverName, entry.serverName.replaceAll(":", "_")].includes(server.name);
  if (server.transport !== "stdio") return "serverUrl" in entry && coversUrl(entry.serverUrl, server.url);
  return "serverCommand" in entry && entry.serverCommand.join("\0") === [server.command, ...server.args].join("\0");
}

function deniedIn(path: string): unknown {
  try {
    return readObject(path).deniedMcpServers;
  } catch {
    // The set-up reads the file too, and reports it as a guard that cannot run.
    return undefined;
  }
}

/** Puts `deniedMcpServers` in force. It cannot wait for the set-up, since an editor's servers start before the trust question. */
export async function denyServers(pi: ExtensionAPI, { user, projects, managed }: Places): Promise<void> {
  const ofManaged = existsSync(managed) ? (await readManagedFolder(managed, pi.cwd)).settings : [];
  const paths = [
    ...ofManaged.map(({ name }) => join(managed, name)),
    join(user, SHARED_SETTINGS),
    ...projects.flatMap(({ root, isMainCheckout }) =>
      (isMainCheckout ? [LOCAL_SETTINGS] : [SHARED_SETTINGS, LOCAL_SETTINGS]).map((name) => join(root, name)),
    ),
  ];
  const denials = paths.flatMap((path) =>
    [deniedIn(path) ?? []].flat().flatMap((given) => {
      const { data: entry } = entrySchema.safeParse(given);
      if (entry) return { entry, path };
      pi.reportMissingGuard(`${path}: an entry of deniedMcpServers needs one serverName, serverCommand or serverUrl`);
      return [];
    }),
  );
  if (denials.length === 0) return;
  pi.events.on(MCP_SERVER_CHECKS, (checks) => {
    (checks as McpServerChecks<McpServerDefinition>).push((server) => {
      const denial = denials.find(({ entry }) => covers(entry, server));
      return denial && `deniedMcpServers in ${denial.path} forbids it`;
    });
  });
}
