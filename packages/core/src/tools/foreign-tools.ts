import { isRecord } from "@pi-host/support/json";
import type { ForeignTool } from "../bridge/agent-host.ts";
import type { PreparedToolCall } from "../bridge/harness-bridge.ts";
import { NO_EFFECTS } from "../data/effects.ts";
import { copyData } from "../support/plain-data.ts";
import { expectArgument } from "../support/schema.ts";
import { admitSubject, completeEffects, missingRequired } from "./admission.ts";
import type { Refused, ToolPathParts, ToolRequest } from "./tool-request.ts";

/** `admit` for another agent's tool. That agent checks the arguments, so here they need only be an object. */
export async function admitForeign(
  parts: ToolPathParts,
  request: ToolRequest,
  tool: ForeignTool,
): Promise<{ prepared: PreparedToolCall } | Refused> {
  const { session, origin } = parts;
  const { toolName } = request.call;
  const missing = missingRequired(parts);
  if (missing) return missing;
  if (origin.child && !origin.child.mayUse(toolName)) {
    return { outcome: "blocked", reason: `This subagent may not use ${toolName}.` };
  }
  const cwd = tool.cwd ?? origin.child?.cwd ?? session.bridge.cwd;
  const annotations = Object.freeze({ ...tool.annotations });
  return admitSubject(parts, request, {
    facts: { toolName, annotations, believed: true, actsOnlyThroughTools: false, owner: { name: tool.owner } },
    accept: async (given) => copyData(given as Record<string, unknown>),
    async read(input) {
      expectArgument(isRecord(input), `The arguments of ${toolName} must be an object`);
      const declaredEffects = tool.effects?.(input);
      const effects = declaredEffects ? await completeEffects(session, declaredEffects, cwd) : NO_EFFECTS;
      return { input, params: input, cwd, declaredEffects, effects };
    },
    describe: async (input) => ({ kind: "other", title: toolName, ...tool.card?.(input) }),
  });
}
