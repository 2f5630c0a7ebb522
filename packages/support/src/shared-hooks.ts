// The hooks that one of our extensions calls and another handles. Each is what `defineHook` would give.

import * as z from "zod";

interface SharedHook<Event, Result = Event> {
  readonly name: string;
  readonly kind: "transform";
  readonly description: string;
  readonly event: z.ZodType<Event>;
  readonly result: z.ZodType<unknown, Result>;
}

/** Entries in the shape of `mcp.json`, by name. */
export interface McpServersEvent {
  servers: Record<string, unknown>;
}

const servers = z.object({ servers: z.record(z.string(), z.unknown()) });

/** Collects the servers of other extensions. It is called again after each event on `MCP_SERVERS_CHANGED`. */
export const mcpServers: SharedHook<McpServersEvent> = {
  name: "mcp:servers",
  kind: "transform",
  description: "Adds MCP servers to the session.",
  event: servers,
  result: servers,
};

/** The channel of `pi.events` on which an extension says that its answer to `mcp:servers` has changed. */
export const MCP_SERVERS_CHANGED = "mcp:servers-changed";

/** The channel on which pi-mcp hands out a list of `McpServerChecks` to add to, before it starts any server. */
export const MCP_SERVER_CHECKS = "pi-mcp:server-checks";

/** Each says why a server must not start, or nothing. */
export type McpServerChecks<Server> = ((server: Server) => string | undefined)[];

/** One tool of a server, as `mcp:tools` handlers see it. */
export interface McpTool {
  /** The server's own name for it, without `mcp__<server>__`. */
  name: string;
  description: string;
  exposure: "auto" | "direct" | "deferred" | "hidden";
  annotations: { readOnlyHint?: boolean; destructiveHint?: boolean; idempotentHint?: boolean; openWorldHint?: boolean };
}

export interface McpToolsEvent {
  server: string;
  tools: McpTool[];
}

const hint = z.boolean().optional();
const tools = z.array(
  z.object({
    name: z.string(),
    description: z.string(),
    exposure: z.enum(["auto", "direct", "deferred", "hidden"]),
    annotations: z.object({ readOnlyHint: hint, destructiveHint: hint, idempotentHint: hint, openWorldHint: hint }),
  }),
);

/** Filters or rewords a server's tools, each time that its list changes. A tool left out is not registered. */
export const mcpTools: SharedHook<McpToolsEvent, Pick<McpToolsEvent, "tools">> = {
  name: "mcp:tools",
  kind: "transform",
  description: "Filters or rewords the tools of an MCP server.",
  event: z.object({ server: z.string(), tools }),
  result: z.object({ tools }),
};

/** A kind of subagent that `task` can start. */
export interface AgentDefinition {
  name: string;
  /** Tells the model when to use it. */
  description: string;
  system?: string;
  tools?: string[];
  excludeTools?: string[];
  /** Of commands, it may run only those that look. */
  onlyLooks?: boolean;
  model?: string;
  maxTurns?: number;
  /** It works in a Git worktree of its own. */
  isolation?: "worktree";
}

const agents = z.object({
  agents: z.array(
    z.object({
      name: z.string().regex(/^\S+$/),
      description: z.string(),
      system: z.string().optional(),
      tools: z.array(z.string()).optional(),
      excludeTools: z.array(z.string()).optional(),
      onlyLooks: z.boolean().optional(),
      model: z.string().optional(),
      maxTurns: z.int().positive().optional(),
      isolation: z.literal("worktree").optional(),
    }),
  ),
});

/** It is called again after each event on `AGENTS_CHANGED`. */
export const taskAgents: SharedHook<{ agents: AgentDefinition[] }> = {
  name: "task:agents",
  kind: "transform",
  description: "Adds agents to the tool task. Of two with one name, the earlier counts.",
  event: agents,
  result: agents,
};

export const AGENTS_CHANGED = "task:agents-changed";

const commands = z.object({ commands: z.array(z.string()) });

/** No rule or question is about these commands. */
export const shellSetup: SharedHook<{ commands: string[] }> = {
  name: "builtin-tools:shell-setup",
  kind: "transform",
  description: "Adds shell commands, such as an export, that run first in each call's shell.",
  event: commands,
  result: commands,
};

const jobs = z.object({ jobs: z.array(z.object({ id: z.string(), command: z.string(), cwd: z.string() })) });

/** Call it with no jobs. */
export const runningJobs: SharedHook<{ jobs: { id: string; command: string; cwd: string }[] }> = {
  name: "builtin-tools:running-jobs",
  kind: "transform",
  description: "Gives the session's background jobs that still run.",
  event: jobs,
  result: jobs,
};
