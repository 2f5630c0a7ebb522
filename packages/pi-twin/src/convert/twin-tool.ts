import type { ToolDefinition as PiTool } from "@earendil-works/pi-coding-agent";
import type { JsonSchema, ToolDefinition } from "@pi-host/core";
import { isRecord } from "@pi-host/support/json";
import { effectsOfPiTool } from "@pi-host/support/pi-effects";
import { asJson } from "./data.ts";
import { serverOutputSchema } from "./mcp-result.ts";
import { legalToolName, serverOf } from "./names.ts";
import { declareParameters } from "./schema.ts";

/** `resources` is one of the three tools that reach the resources of every MCP server. */
export type ToolOrigin = "package" | "server" | "resources";

/** One of Pi's tools, and how a session declares it. */
export interface TwinTool {
  readonly definition: PiTool;
  readonly origin: ToolOrigin;
  /** The key of its MCP server. */
  readonly server?: string;
  readonly declaration: Omit<ToolDefinition<JsonSchema>, "execute">;
  /** The real schema of its arguments, when the declaration says less. */
  readonly fullSchema?: JsonSchema;
}

/** pi-mcp has resource tools too, for other servers, so the twin's carry a prefix. */
const RESOURCE_PREFIX = "pi_";

/** Describes a tool so that no provider refuses it, or throws with the reason why that cannot be done. */
export function toTwinTool(definition: PiTool, origin: ToolOrigin, quotedSchemaCharacters: number): TwinTool {
  const { name, label, namespace, exposure, annotations, promptGuidelines } = definition;
  const { parameters, original } = declareParameters(definition.parameters);
  const output = asJson(definition.outputSchema);
  const quoted = original && JSON.stringify(original).slice(0, quotedSchemaCharacters);
  const paragraphs = [
    String(definition.description ?? label ?? name),
    origin === "resources" && `This is ${name} for the MCP servers that are configured in Pi.`,
    ...[promptGuidelines ?? []].flat(),
    quoted && `The arguments must fit this JSON Schema: ${quoted}`,
  ];
  return {
    definition,
    origin,
    server: serverOf(namespace),
    fullSchema: original,
    declaration: {
      name: legalToolName(origin === "resources" ? RESOURCE_PREFIX + name : name),
      label,
      description: paragraphs.filter(Boolean).join("\n\n").toWellFormed(),
      parameters,
      outputSchema: isRecord(output) ? (origin === "server" ? serverOutputSchema(output) : output) : undefined,
      annotations,
      effects: effectsOfPiTool(name, definition.parameters),
      namespace: namespace && { name: namespace.name, description: namespace.description },
      exposure,
      prepareArguments: definition.prepareArguments?.bind(definition),
    },
  };
}
