import { type ExtensionAPI, oneLine, type ToolInfo } from "@pi-host/core";
import * as z from "zod";
import type { Limits } from "../limits.ts";
import { textResult } from "../support/text.ts";
import { catalogOf } from "./catalog.ts";

const MAX_LINE_LENGTH = 200;

const parameters = z.object({
  query: z.string().min(1).max(2_000).describe("A few words about the task, or exact tool names"),
  namespace: z.string().optional().describe("Search only this namespace"),
  limit: z.number().min(1).optional().describe("The most tools to load"),
});

async function search(
  tools: readonly ToolInfo[],
  params: z.infer<typeof parameters>,
  limits: Limits,
): Promise<string[]> {
  const words = new Set(params.query.split(/[\s,]+/).filter(Boolean));
  const named = tools.filter(({ name }) => words.has(name)).map(({ name }) => name);
  if (named.length === words.size) return named.slice(0, limits.maxFoundTools);

  const { namedNamespaces, searchCatalog } = await import("@earendil-works/pi-codemode/discovery");
  const catalog = catalogOf(tools);
  const within = params.namespace ? namedNamespaces(catalog, "describeNamespace", [params.namespace]) : undefined;
  if (within?.length === 0) {
    const known = catalog.namespaces.map(({ name }) => name).join(", ");
    throw new Error(`No namespace "${params.namespace}" has tools to load. These do: ${known}.`);
  }
  const limit = Math.min(Math.floor(params.limit ?? limits.foundTools), limits.maxFoundTools);
  return searchCatalog(catalog, params.query, limit, within).map(({ name }) => name);
}

export function registerToolSearch(pi: ExtensionAPI, limits: Limits): void {
  pi.registerTool({
    name: "tool_search",
    description: 'Finds tools in the namespaces under "More tools", and loads them so that you can call them.',
    parameters,
    exposure: "model-only",
    onlyWithDeferredTools: true,
    effects: () => ({}),
    annotations: { readOnlyHint: true },
    card: ({ query }) => ({ kind: "search", title: `Find tools for "${oneLine(query, MAX_LINE_LENGTH)}"` }),
    async execute(_id, params) {
      const deferred = new Map(pi.getAllTools().flatMap((tool) => (tool.deferred ? [[tool.name, tool] as const] : [])));
      const names = await search([...deferred.values()], params, limits);
      if (names.length === 0)
        return textResult("No further tool matches. Try other words, or a tool you already have.");

      pi.declareTools(names);
      const lines = names.map(
        (name) => `- ${name}: ${oneLine(deferred.get(name)?.description ?? "", MAX_LINE_LENGTH)}`,
      );
      return { ...textResult(`You can now call these tools:\n${lines.join("\n")}`), details: { tools: names } };
    },
  });
}
