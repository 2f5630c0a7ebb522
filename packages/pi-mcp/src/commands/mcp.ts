import { join } from "node:path";
import { type CommandContext, type ExtensionAPI, oneLine, untilAborted } from "@pi-host/core";
import { code, count } from "@pi-host/support/text";
import { settlesWithin } from "@pi-host/support/waiting";
import type { Authorizer } from "../oauth/authorizer.ts";
import { type Attachment, describeFailure } from "../session/attachment.ts";
import type { SessionServers } from "../session/session-servers.ts";
import { signIn } from "../session/sign-in.ts";
import type { Settings } from "../settings.ts";
import type { Sources } from "../sources/sources.ts";
import { describeServers } from "./status.ts";

const LOG_LINES_SHOWN = 50;
const LOG_LINE_LENGTH = 500;

type Action = (attachment: Attachment, ctx: CommandContext, address?: string) => Promise<string>;

const ACTIONS: ReadonlyMap<string, Action> = new Map<string, Action>([
  ["reconnect", reconnect],
  ["login", login],
  ["logout", logout],
  ["logs", logs],
]);

/** Runs `/mcp`, and gives its answer in Markdown. A failure is thrown. */
export async function runMcpCommand(
  args: string,
  ctx: CommandContext,
  {
    pi,
    settings,
    session,
    sources,
  }: { pi: ExtensionAPI; settings: Settings; session: SessionServers; sources: Sources },
): Promise<string> {
  await untilAborted(sources.listed, ctx.signal);
  const { members } = session;
  const [, verb = "", rest = ""] = /^(\S*)\s*(.*)$/s.exec(args) ?? [];
  if (verb === "" || verb === "status") {
    // A one-off `pi-host run /mcp` would otherwise only ever say "starting".
    const started = Promise.all(members.map(({ attachment }) => attachment.binding.server.settled));
    await untilAborted(settlesWithin(started, settings.limits.probeMs), ctx.signal);
    const none = `There are no MCP servers. Add them in your editor, or in ${code(join(pi.home, "mcp.json"))}.`;
    return (await describeServers(pi, members, sources)) || none;
  }

  const action = ACTIONS.get(verb.toLowerCase());
  if (!action) throw new Error(`use /mcp alone, or with ${[...ACTIONS.keys()].join(", ")} and a server's name`);
  const [, given = rest, address] = /^(.*?)\s*(\S*\?\S*=\S*)$/s.exec(rest) ?? [];
  const attachments = members.map(({ attachment }) => attachment);
  const attachment = find(attachments, given.replace(/^(["'])(.*)\1$/, "$2"));
  if (attachment) return action(attachment, ctx, address);
  const names = attachments.map(({ binding }) => binding.name).join(", ");
  throw new Error(names ? `name one of these servers: ${names}` : "this session has no MCP server");
}

function find(attachments: readonly Attachment[], name: string): Attachment | undefined {
  if (name === "" && attachments.length === 1) return attachments[0];
  return (
    attachments.find(({ binding }) => binding.name === name) ??
    attachments.find(({ binding }) => binding.name.toLowerCase() === name.toLowerCase())
  );
}

/** Starts the server afresh, and leaves it to the command to say how that went. */
async function restart(attachment: Attachment, ctx: CommandContext): Promise<void> {
  const { server } = attachment.binding;
  attachment.quiet = true;
  try {
    server.restart();
    await untilAborted(server.settled, ctx.signal);
    await attachment.applied;
  } finally {
    attachment.quiet = false;
  }
}

async function reconnect(attachment: Attachment, ctx: CommandContext): Promise<string> {
  const { binding } = attachment;
  await restart(attachment, ctx);
  const { state } = binding.server;
  if ("error" in state) throw new Error(describeFailure(binding, state));
  return `${code(binding.name)} is connected, with ${count(attachment.toolCount, "tool")}.`;
}

async function login(attachment: Attachment, ctx: CommandContext, address?: string): Promise<string> {
  const { name, server } = attachment.binding;
  const authorizer = await authorizerOf(attachment);
  // The refusal that ends its start says where to sign in, and for what.
  attachment.quiet = true;
  try {
    await untilAborted(server.settled, ctx.signal);
    await signIn(name, authorizer, ctx, address);
  } catch (error) {
    throw new Error(`the sign-in to "${name}" failed: ${server.describe(error)}`);
  } finally {
    attachment.quiet = false;
  }
  // A connection that works keeps its session, and uses the new token from its next request on.
  return `Signed in. ${server.state.name === "ready" ? "" : await reconnect(attachment, ctx)}`.trim();
}

async function logout(attachment: Attachment, ctx: CommandContext): Promise<string> {
  await (await authorizerOf(attachment)).change(() => ({}));
  await restart(attachment, ctx);
  return `Signed out of ${code(attachment.binding.name)}.`;
}

async function logs({ binding }: Attachment): Promise<string> {
  const { log } = binding.server.context;
  const lines = (await log.tail(LOG_LINES_SHOWN)).map((line) => oneLine(line, LOG_LINE_LENGTH));
  return lines.length > 0 ? `The end of ${code(log.path)}:\n\n${code(lines.join("\n"), "block")}` : "Its log is empty.";
}

async function authorizerOf({ binding }: Attachment): Promise<Authorizer> {
  const authorizer = await binding.server.authorizer();
  if (authorizer) return authorizer;
  throw new Error(`"${binding.name}" has no sign-in: it is a local program, or brings its own Authorization header`);
}
