import type { CatalogueTool } from "./catalogue.ts";

const text = (description: string): object => ({ type: "string", description });

const RESOURCE_TOOLS: readonly CatalogueTool[] = [
  {
    name: "list_resources",
    description: "Lists this server's resources and its URI templates for further ones.",
    parameters: {
      schema: {
        type: "object",
        properties: {
          cursor: text("The nextCursor of an earlier list, for more resources."),
          templateCursor: text("The nextTemplateCursor of an earlier list, for more templates."),
        },
      },
      renamed: new Map(),
    },
    annotations: { readOnlyHint: true },
    source: "list-resources",
  },
  {
    name: "read_resource",
    description: "Reads a resource of this server by its URI.",
    parameters: {
      schema: { type: "object", properties: { uri: text("The resource's URI.") }, required: ["uri"] },
      renamed: new Map(),
    },
    annotations: { readOnlyHint: true },
    source: "read-resource",
  },
];

/** Adds the tools through which a model reaches a server's resources. The server's own tools keep their names. */
export function withResourceTools(tools: readonly CatalogueTool[]): CatalogueTool[] {
  const taken = new Set(tools.map((tool) => tool.name));
  const free = (name: string): string => (taken.has(name) ? free(`mcp_${name}`) : name);
  return [...tools, ...RESOURCE_TOOLS.map((tool) => ({ ...tool, name: free(tool.name) }))];
}
