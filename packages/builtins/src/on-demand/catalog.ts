import type { DiscoveryCatalog } from "@earendil-works/pi-codemode/discovery";
import type { JsonSchema, ToolInfo } from "@pi-host/core";

/** The group that a tool is listed under: its namespace, or else its extension. */
export function groupOf(tool: ToolInfo): string {
  return tool.namespace?.name ?? tool.owner;
}

/** What a call resolves to in a script. */
function scriptResultSchema(structuredContent: JsonSchema | undefined): JsonSchema {
  // Definitions are found from the root, so they move up as the tool's schema moves down.
  const { $defs, definitions } = structuredContent ?? {};
  const properties = { text: { type: "string" }, ...(structuredContent && { structuredContent }) };
  return { type: "object", properties, required: Object.keys(properties), $defs, definitions };
}

/** Tools in the form that the codemode library searches and describes. */
export function catalogOf(tools: readonly ToolInfo[]): DiscoveryCatalog {
  return {
    tools: tools.map((tool) => ({
      name: tool.name,
      description: tool.description,
      inputSchema: tool.parameters,
      outputSchema: scriptResultSchema(tool.outputSchema),
      namespace: groupOf(tool),
    })),
    namespaces: [...Map.groupBy(tools, groupOf)].map(([name, members]) => ({
      name,
      description: members[0]?.namespace?.description,
    })),
  };
}
