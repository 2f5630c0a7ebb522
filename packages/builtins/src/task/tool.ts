import { type AgentResult, type Disposer, type ExtensionAPI, oneLine, type ToolDefinition } from "@pi-host/core";
import type { AgentDefinition } from "@pi-host/support/shared-hooks";
import { toolMatcher } from "@pi-host/support/tool-names";
import { worktreeVoter } from "@pi-host/support/worktree-guard";
import * as z from "zod";
import { textResult } from "../support/text.ts";

const MAX_TITLE_LENGTH = 120;

const parameters = z.object({
  description: z.string().describe("A few words for the user"),
  prompt: z.string().min(1).describe("The whole task. The subagent sees nothing of this conversation"),
  agent: z.string().optional(),
});

const UNFINISHED: Readonly<Record<Exclude<AgentResult["stopReason"], "end_turn">, string>> = {
  max_tokens: "The subagent's answer was cut off at its output limit.",
  max_turn_requests: "The subagent was stopped at its limit of turns, so the task may be unfinished.",
  max_cost: "The subagent was stopped at its budget, so the task may be unfinished.",
  refusal: "The subagent's model refused the task.",
};

/** A subagent that needs tools and gets none would make its report up. */
function expectSomeTool(pi: ExtensionAPI, { name, tools = [] }: AgentDefinition): void {
  const isWanted = toolMatcher(tools);
  if (tools.length === 0 || pi.getAllTools().some((tool) => isWanted(tool.name))) return;
  throw new Error(`The agent ${name} cannot run, because the session has none of its tools: ${tools.join(", ")}.`);
}

/** Refuses every other command of the subagent that this call starts. */
function holdToLooking(pi: ExtensionAPI, toolCallId: string): Disposer {
  return pi.on(
    "tool_permission",
    async (call, ctx) => {
      if (ctx.agent?.toolCallId !== toolCallId || (await pi.checkPermission(call)).changesNothing) return undefined;
      return { decision: "deny", reason: "This agent runs only commands that look at the project, such as git diff." };
    },
    { tool: "bash" },
  );
}

export function taskTool(pi: ExtensionAPI, agents: readonly AgentDefinition[]): ToolDefinition {
  const tool: ToolDefinition<typeof parameters> = {
    name: "task",
    description: [
      "Gives a self-contained task to a subagent, and returns its report. Calls in one turn run side by side. Agents:",
      ...agents.map(({ name, description }) => `- ${name}: ${description}`),
    ].join("\n"),
    parameters,
    // Sandboxed code that may call tools has not been allowed to run models by that.
    exposure: "model-only",
    actsOnlyThroughTools: true,
    card: ({ description }) => ({ kind: "think", title: oneLine(description, MAX_TITLE_LENGTH) || "Task" }),

    async execute(id, { description: label, prompt, agent: wanted }, _signal, _onUpdate, ctx) {
      const name = wanted?.trim().toLowerCase() || "general";
      const agent = agents.find((each) => each.name.toLowerCase() === name);
      if (!agent) {
        const known = agents.map((each) => each.name).join(", ");
        throw new Error(`There is no agent "${oneLine(wanted ?? name, 80)}". The agents are ${known}.`);
      }
      expectSomeTool(pi, agent);
      const { system, tools, excludeTools, model, maxTurns } = agent;
      const run = (cwd?: string) => {
        const holds = [
          agent.onlyLooks && holdToLooking(pi, id),
          cwd && pi.on("tool_permission", worktreeVoter(pi.cwd, cwd)),
        ];
        const release = (): void => {
          for (const dispose of holds) if (dispose) dispose();
        };
        return ctx.runAgent({ label, prompt, system, tools, excludeTools, model, maxTurns, cwd }).finally(release);
      };
      const worktrees = agent.isolation && (await import("@pi-host/support/worktree"));
      const { result, kept } = worktrees
        ? await worktrees.inWorktree(pi, { label: agent.name, signal: ctx.signal }, run)
        : { result: await run() };
      const { text, stopReason } = result;
      const report = [text, stopReason !== "end_turn" && UNFINISHED[stopReason], kept].filter(Boolean).join("\n\n");
      return {
        ...textResult(report || "The subagent gave no report."),
        details: { agent: agent.name, stopReason },
        isError: stopReason === "refusal",
      };
    },
  };
  return tool as ToolDefinition;
}
