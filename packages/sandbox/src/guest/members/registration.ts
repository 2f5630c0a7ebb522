import type { PromptAudience } from "@pi-host/core";
import { type ExtensionAPI, PiHostError, type ToolDefinition, type ToolResult } from "@pi-host/core";
import { describeIssues } from "@pi-host/support/validation";
import type { ToolStep } from "../../protocol.ts";
import { type Call, query, register, task } from "../link.ts";
import { masked } from "../secrets.ts";
import { expectFunction } from "../support.ts";
import { createCommandContext, createContext, createToolContext } from "./context.ts";
import { parseArguments, toJsonSchema } from "./parameters.ts";

function withoutSecrets(result: ToolResult): ToolResult {
  if (!result?.isError || !Array.isArray(result.content)) return result;
  const content = result.content.map((part) => (part?.type === "text" ? { ...part, text: masked(part.text) } : part));
  return { ...result, content };
}

async function runStep(tool: ToolDefinition, { step, input, toolCallId = "" }: ToolStep, call: Call): Promise<unknown> {
  if (step === "prepare") return tool.prepareArguments?.(input);
  // Parsed again for each step, because what a schema makes of its input, such as a Date, may not survive JSON.
  const { value, issues } = await parseArguments(tool.parameters, input);
  if (step === "validate") return issues;
  if (issues) throw new PiHostError("invalid_argument", `Invalid arguments: ${describeIssues(issues)}`);
  const params = value as Record<string, unknown>;
  if (step === "effects") return tool.effects?.(params, createContext(call));
  if (step === "card") return tool.card?.(params, createContext(call));
  const onUpdate = (partial: ToolResult): void => void query("sandbox.update", [partial], call);
  return withoutSecrets(await tool.execute(toolCallId, params, call.signal, onUpdate, createToolContext(call)));
}

export const registrationMembers: Pick<
  ExtensionAPI,
  | "registerTool"
  | "registerCommand"
  | "addPromptSection"
  | "holdRun"
  | "reportMissingGuard"
  | "setPlan"
  | "registerMode"
  | "setMode"
> = {
  registerMode: (mode) => register("registerMode", [mode], () => {}),
  setMode: (id, { ask, signal } = {}) =>
    task("setMode", [id, ask && { title: masked(ask.title), message: masked(ask.message) }], { signal }),
  setPlan: (items) =>
    query("setPlan", [
      Array.isArray(items) ? items.map((item) => ({ ...item, content: masked(item?.content) })) : items,
    ]),
  reportMissingGuard: (problem) => register("reportMissingGuard", [masked(problem)], () => {}),
  holdRun: (label) => register("holdRun", [masked(label)], () => {}),

  registerTool(tool) {
    expectFunction(tool?.execute, `Tool "${tool?.name}": execute must be a function`);
    const parameters = toJsonSchema(tool.parameters, "input");
    const fields = { ...tool, parameters, outputSchema: toJsonSchema(tool.outputSchema, "output") };
    return register("registerTool", [fields, !!tool.card, !!tool.prepareArguments, !!tool.effects], (step, call) =>
      runStep(tool as ToolDefinition, step, call),
    );
  },

  registerCommand(name, command) {
    expectFunction(command?.handler, `The command /${name} needs a handler function`);
    return register("registerCommand", [name, command], async (args, call) => {
      await command.handler(args, createCommandContext(call));
    });
  },

  addPromptSection(id, text) {
    if (typeof text === "string") return register("addPromptSection", [id, text], () => text);
    expectFunction(text, `The prompt section ${id} must be text or a function`);
    return register("addPromptSection", [id], (audience) => text(audience as PromptAudience));
  },
};
