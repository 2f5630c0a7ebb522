import { basename } from "node:path";
import { defineHook, type HookContract, oneLine } from "@pi-host/core";
import { fieldOf, READ_ONLY_TOOLS, readAgentFields } from "@pi-host/support/agent-files";
import { parseDocument } from "@pi-host/support/front-matter";
import * as z from "zod";

const MAX_DESCRIPTION_LENGTH = 400;

/** A kind of subagent that `task` can start. */
export interface AgentDefinition {
  name: string;
  /** Tells the model when to use it. */
  description: string;
  system?: string;
  tools?: string[];
  excludeTools?: string[];
  model?: string;
  maxTurns?: number;
  /** Of commands, it may run only those that look. */
  onlyLooks?: boolean;
}

const definitions = z.object({
  agents: z.array(
    z.object({
      name: z.string().regex(/^\S+$/),
      description: z.string(),
      system: z.string().optional(),
      tools: z.array(z.string()).optional(),
      excludeTools: z.array(z.string()).optional(),
      model: z.string().optional(),
      maxTurns: z.int().positive().optional(),
      onlyLooks: z.boolean().optional(),
    }),
  ),
});

/** Lets an extension add agents. Of two with one name, the earlier counts. */
export const agentsHook: HookContract<"transform", { agents: AgentDefinition[] }, { agents: AgentDefinition[] }> =
  defineHook({ name: "task:agents", kind: "transform", event: definitions, result: definitions });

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
  const { name = basename(path).replace(/\.md$/i, ""), description, skills, ...limits } = readAgentFields(document);
  if (!description) throw new Error("its front matter has no description");
  if (fieldOf(document, "hooks"))
    throw new Error("its hooks would not run; with pi-plugins they do, from .claude/agents");
  return {
    ...limits,
    name: name.replace(/\s+/g, "-"),
    description: oneLine(description, MAX_DESCRIPTION_LENGTH),
    system: document.body || undefined,
  };
}
