import { isAbsolute } from "node:path";
import type { ExtensionAPI } from "@pi-host/core";
import { code, count } from "@pi-host/support/text";
import { SignInRequired } from "../context/errors.ts";
import type { SessionServer } from "../session/session-servers.ts";
import type { Sources } from "../sources/sources.ts";

const PROBLEMS_SHOWN = 50;

/** Each server's state, after asking those that count as connected whether they still are. */
export async function describeServers(
  pi: ExtensionAPI,
  members: readonly SessionServer[],
  { ofOthers, unused, unreadable }: Sources,
): Promise<string> {
  const lines = await Promise.all(members.map(describeServer));
  const extensions = pi.getExtensions();
  for (const name of ofOthers) {
    const owner = extensions.find(({ clientMcpServers }) => clientMcpServers.includes(name));
    const status = owner
      ? `claimed by the extension ${code(owner.name)}`
      : `its extension has stopped; run ${code("/reload")}`;
    lines.push(`- ${code(name)} (from the client): ${status}`);
  }
  for (const { name, source, reason } of unused) {
    lines.push(
      `- ${code(name)} (from ${origin(source)}): ${reason ? `cannot be used: ${code(reason)}` : "turned off"}`,
    );
  }
  for (const [path, reason] of unreadable) lines.push(`- ${code(path)} is not loaded: ${code(reason)}`);
  return lines.join("\n");
}

async function describeServer({ attachment, entry }: SessionServer): Promise<string> {
  const { name, server } = attachment.binding;
  const unwell = await server.check().catch((error: Error) => error);
  await attachment.applied;
  const { state, catalogue } = server;
  const error = "error" in state ? state.error : unwell;
  const offers = [count(attachment.toolCount, "tool")];
  if (catalogue?.prompts.length) offers.push(count(catalogue.prompts.length, "prompt"));

  let status: string;
  if (error instanceof SignInRequired) status = `needs sign-in; run ${code(`/mcp login ${name}`)}`;
  else if (error) {
    const word =
      { failed: "failed", lost: "disconnected until its next call" }[state.name as string] ?? "not answering";
    status = `${word}: ${code(server.describe(error))}`;
  } else if (state.name === "ready") status = `connected, ${offers.join(", ")}, revision ${server.revision}`;
  else status = catalogue ? `starting, with ${offers.join(" and ")} from last time` : "starting";

  const sharing = server.users.size > 1 ? `, shared by ${server.users.size} sessions` : "";
  const problems = (catalogue?.problems ?? []).map((problem) => `\n  - ${code(server.describe(problem))}`);
  if (problems.length > PROBLEMS_SHOWN)
    problems.splice(PROBLEMS_SHOWN, Infinity, `\n  - and ${problems.length - PROBLEMS_SHOWN} more`);
  return `- ${code(name)} (${entry.definition.transport}, from ${origin(entry.source)}${sharing}): ${status}${problems.join("")}`;
}

function origin(source: string): string {
  return isAbsolute(source) ? code(source) : source;
}
