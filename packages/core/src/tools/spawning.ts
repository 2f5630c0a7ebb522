import { resolve } from "node:path";
import type { ToolContext } from "../api/context.ts";
import type { ExecOptions } from "../api/environment.ts";
import type { PreparedToolCall } from "../bridge/harness-bridge.ts";
import { expectArgument } from "../support/schema.ts";
import { eventOf, type ToolPathParts } from "./tool-request.ts";

/** A program as the bridge starts it: `env` goes on top of the agent's variables. */
export interface Program {
  readonly argv: readonly string[];
  readonly env: ExecOptions["env"];
  readonly cwd: string;
}

/** By `ctx` and not by id, since the calls of two subagents may have one id. */
const calls = new WeakMap<ToolContext, { parts: ToolPathParts; call: PreparedToolCall }>();

export function noteCallOf(ctx: ToolContext, parts: ToolPathParts, call: PreparedToolCall): void {
  calls.set(ctx, { parts, call });
}

/** Passes a call's program through `before_spawn`. It rejects when a handler fails. */
export async function beforeSpawn(ctx: ToolContext, program: Program): Promise<Program> {
  const found = calls.get(ctx);
  expectArgument(found !== undefined, "forCall takes the ctx of a tool's execute");
  const { call, parts } = found;
  if (!parts.hooks.has("before_spawn")) return program;

  // Handlers get every variable, so that they can take one away.
  const inherited = parts.session.bridge.environment?.variables ?? process.env;
  const given = Object.entries({ ...inherited, ...program.env }).filter(([, value]) => value !== undefined);
  const event = {
    ...eventOf(call, call.effects),
    input: call.input,
    argv: [...program.argv],
    env: Object.fromEntries(given) as Record<string, string>,
    cwd: program.cwd,
  };
  const { argv, env, cwd } = await parts.hooks.fire("before_spawn", event, { signal: ctx.signal });
  const cleared = Object.fromEntries(Object.keys(inherited).map((name) => [name, undefined]));
  return { argv, env: { ...cleared, ...env }, cwd: resolve(program.cwd, cwd) };
}
