import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Disposer, ExtensionAPI } from "@pi-host/core";
import { foldersUpToProject } from "@pi-host/support/project";
import { AGENTS_CHANGED, type AgentDefinition, taskAgents } from "@pi-host/support/shared-hooks";
import { MarkdownFiles } from "../context/markdown-files.ts";
import { userFolders } from "../context/places.ts";
import { findTemplates } from "../context/templates.ts";
import { resolvePath } from "../files/paths.ts";
import type { Limits } from "../limits.ts";
import { BUILT_IN_AGENTS, parseAgent } from "./agents.ts";
import { taskTool } from "./tool.ts";

/** The tool `task`, and the agents that it can start. */
export function activateTask(pi: ExtensionAPI, limits: Limits): void {
  const own = userFolders(pi).map((folder) => join(folder, "agents"));
  const project = foldersUpToProject(pi.cwd)
    .map((folder) => join(folder, ".pi", "agents"))
    .filter((folder) => existsSync(folder) && !own.includes(folder));
  const trusted = project.length > 0 ? pi.trustedFiles(project) : [];
  let fromFiles: AgentDefinition[] = [];
  let removeTool: Disposer = pi.registerTool(taskTool(pi, BUILT_IN_AGENTS));
  let offered = JSON.stringify(BUILT_IN_AGENTS);

  async function offerAgents(): Promise<void> {
    const { agents } = await pi.callHook(taskAgents, { agents: fromFiles });
    const byName = Map.groupBy([...agents, ...BUILT_IN_AGENTS], ({ name }) => name.toLowerCase());
    const distinct = [...byName.values()].flatMap((namesakes) => namesakes.slice(0, 1));
    if (JSON.stringify(distinct) === offered) return;
    offered = JSON.stringify(distinct);
    removeTool();
    removeTool = pi.registerTool(taskTool(pi, distinct));
  }

  async function readAgents(): Promise<void> {
    const { agentPaths = [] } = await pi.discoverResources();
    const files = new MarkdownFiles(pi, limits);
    const paths = [...(await trusted), ...own, ...agentPaths].flatMap((path) => findTemplates(resolvePath(pi, path)));
    const found = await Promise.all(paths.map((path) => files.load(path, (text) => parseAgent(path, text))));
    fromFiles = found.filter((agent) => agent !== undefined);
    await offerAgents();
  }

  // Last, because an extension may work out its agents in its own `session_start`.
  pi.on("session_start", readAgents, { order: "last" });
  pi.events.on(AGENTS_CHANGED, offerAgents);
}
