import { basename } from "node:path";
import { oneLine } from "@pi-host/core";
import { descriptionOf, fieldOf, READ_ONLY_TOOLS, readAgentFields } from "@pi-host/support/agent-files";
import { parseDocument } from "@pi-host/support/front-matter";
import type { AgentDefinition } from "@pi-host/support/shared-hooks";

const MAX_DESCRIPTION_LENGTH = 400;
/** Claude Code's short names, which name no model of ours. */
const CLAUDE_MODEL = /^(?:haiku|sonnet|opus)(?:\[1m\])?$/i;

export const BUILT_IN_AGENTS: readonly AgentDefinition[] = [
  { name: "general", description: "Has your tools. The default." },
  {
    name: "explore",
    description: "Only reads, searches and looks with commands such as git log. For questions about the code.",
    tools: [...READ_ONLY_TOOLS, "bash"],
    onlyLooks: true,
  },
];

/** Resolves to nothing for a file without front matter, which is a note kept beside the agents. */
export async function parseAgent(path: string, text: string): Promise<AgentDefinition | undefined> {
  const document = await parseDocument(text);
  if (document.data.size === 0) return undefined;
  const { name, model, skills, ...limits } = readAgentFields(document);
  if (fieldOf(document, "hooks"))
    throw new Error("its hooks would not run; with pi-plugins they do, from .claude/agents");
  return {
    ...limits,
    name: name ?? basename(path).replace(/\.md$/i, "").replace(/\s+/g, "-"),
    description: oneLine(descriptionOf(document), MAX_DESCRIPTION_LENGTH),
    model: model && CLAUDE_MODEL.test(model) ? undefined : model,
    system: document.body || undefined,
  };
}
