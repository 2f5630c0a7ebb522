import type { ExtensionAPI } from "@pi-host/core";
import { AGENTS_CHANGED, type AgentDefinition, taskAgents } from "@pi-host/support/shared-hooks";
import type { Agent, Skill } from "../formats/documents.ts";
import type { Source } from "../formats/source.ts";
import { modelFor, type Settings } from "../setup/settings.ts";
import { toolNameNote } from "../translate/tools.ts";
import { withinBudget } from "./listing.ts";

function define(agent: Agent, skills: ReadonlyMap<string, Skill>, settings: Settings): AgentDefinition {
  const { name, description, source, tools, excludeTools, maxTurns, isolation } = agent;
  const preloaded = agent.skills.flatMap((wanted) => {
    const skill = skills.get(source.scoped(wanted).toLowerCase()) ?? skills.get(wanted.toLowerCase());
    return skill ? `The skill ${skill.name}, from ${skill.file}:\n\n${skill.source.fillForModel(skill.body)}` : [];
  });
  const system = [source.fillForModel(agent.body), ...preloaded, toolNameNote(agent.body)].filter(Boolean).join("\n\n");
  return {
    name,
    description,
    system: system || undefined,
    tools,
    excludeTools,
    model: modelFor(settings, agent.model),
    maxTurns,
    isolation,
  };
}

/** Gives the agents to `task`. A project's comes before the user's of the same name. */
export function offerAgents(
  pi: ExtensionAPI,
  sources: readonly Source[],
  skills: ReadonlyMap<string, Skill>,
  settings: Settings,
): AgentDefinition[] {
  const ordered = sources.toSorted((a, b) => Number(b.kind === "project") - Number(a.kind === "project"));
  const definitions = withinBudget(
    ordered.flatMap((source) => source.agents.map((each) => define(each, skills, settings))),
  );
  if (definitions.length === 0) return [];
  pi.on(taskAgents, (event) => ({ agents: [...event.agents, ...definitions] }));
  pi.events.emit(AGENTS_CHANGED);
  return definitions;
}
