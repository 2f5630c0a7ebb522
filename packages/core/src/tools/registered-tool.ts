import { isRecord } from "@pi-host/support/json";
import { isStandardSchema } from "@pi-host/support/validation";
import type { ToolDefinition } from "../api/tools.ts";
import { toJsonSchema } from "../arguments/parameters.ts";
import type { ToolExposure, ToolInfo, ToolParameters } from "../data/tool.ts";
import type { Extension } from "../host/extension.ts";
import { expectArgument } from "../support/schema.ts";
import type { Candidate } from "./loadout.ts";

/** What hosted providers accept. */
const TOOL_NAME = /^[a-zA-Z0-9_-]{1,64}$/;
const EXPOSURES: readonly ToolExposure[] = ["direct", "deferred", "auto", "hidden", "codemode", "model-only"];
/** JSON Schema is denser than prose, and a request wraps each tool in a little more. */
const CHARACTERS_PER_TOKEN = 3.5;
const WRAPPING_CHARACTERS = 80;

/** A host's rules for the tools of its extensions. */
export interface ToolPolicy {
  /** A removed tool is neither listed nor callable. */
  isRemoved?(name: string): boolean;
  /** Whether to believe what a tool says of its own effects. The default is yes. */
  believes?(tool: { owner: string; namespace?: string }): boolean;
}

/** A tool that has passed the checks of registration. */
export interface RegisteredTool {
  readonly extension: Extension;
  readonly definition: ToolDefinition;
  /** What checks its arguments: the parameters as they were when it was registered. */
  readonly schema: ToolParameters;
  readonly believed: boolean;
  readonly facts: Omit<ToolInfo, "active" | "deferred" | "declared">;
  readonly candidate: Candidate;
}

/** Checks a definition now, so that a mistake names its extension instead of failing every model request. */
export function checkTool(extension: Extension, definition: ToolDefinition, policy: ToolPolicy): RegisteredTool {
  expectArgument(isRecord(definition), "registerTool takes an object");
  const { name, label, description, outputSchema, namespace, exposure = "direct" } = definition;
  const expect = (condition: boolean, problem: string): void => expectArgument(condition, `Tool "${name}": ${problem}`);
  expect(typeof name === "string" && TOOL_NAME.test(name), "a name is 1 to 64 letters, digits, _ or -");
  expect(typeof description === "string", "description must be text");
  expect(typeof definition.execute === "function", "execute must be a function");
  expect(["undefined", "function"].includes(typeof definition.effects), "effects must be a function");
  expect(EXPOSURES.includes(exposure), `exposure must be one of ${EXPOSURES.join(", ")}`);
  expect(namespace === undefined || typeof namespace?.name === "string", "namespace must be an object with a name");
  expect(Object(definition.parameters) === definition.parameters, "parameters must be a zod object or JSON Schema");
  const parameters = toJsonSchema(definition.parameters, "input");
  expect(
    parameters.type === "object" && !["anyOf", "oneOf", "allOf"].some((keyword) => keyword in parameters),
    'parameters must describe one plain object, as z.object({}) or { "type": "object" } does',
  );

  const believed = policy.believes?.({ owner: extension.name, namespace: namespace?.name }) ?? true;
  const guidelines = Object.freeze([definition.promptGuidelines ?? []].flat().map(String));
  const size =
    WRAPPING_CHARACTERS + [name, description, ...guidelines].join("").length + JSON.stringify(parameters).length;
  return {
    extension,
    definition,
    schema: isStandardSchema(definition.parameters) ? definition.parameters : parameters,
    believed,
    facts: {
      name,
      ...(label && { label: String(label) }),
      description,
      ...(guidelines.length > 0 && { promptGuidelines: guidelines }),
      parameters,
      ...(outputSchema && { outputSchema: toJsonSchema(outputSchema, "output") }),
      annotations: Object.freeze({ ...(believed && definition.annotations) }),
      ...(namespace && { namespace: Object.freeze({ ...namespace }) }),
      exposure,
      executionMode: definition.executionMode === "sequential" ? "sequential" : "parallel",
      ...(believed && definition.actsOnlyThroughTools === true && { actsOnlyThroughTools: true }),
      ...(definition.effects && { declaresEffects: true }),
      owner: extension.name,
    },
    candidate: {
      name,
      exposure,
      group: namespace?.name ?? extension.name,
      builtin: extension.identity.builtin === true,
      onlyWithDeferredTools: definition.onlyWithDeferredTools === true,
      tokens: size / CHARACTERS_PER_TOKEN,
    },
  };
}
