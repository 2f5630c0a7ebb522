import { defineHook, type ExtensionAPI } from "@pi-host/core";
import * as z from "zod";
import type { Agent, Skill } from "../formats/documents.ts";
import type { Source } from "../formats/source.ts";
import { modelFor, type Settings } from "../setup/settings.ts";
import { toolNameNote } from "../translate/tools.ts";
import { withinBudget } from "./listing.ts";

const agents = z.object({ agents: z.array(z.unknown()) });
const agentsHook = defineHook({ name: "task:agents", kind: "transform", event: agents, result: agents });

/** An agent as `task` and `ctx.runAgent` take it. */
export interface AgentDefinition {
  readonly name: string;
  readonly description: string;
  readonly system?: string;
  readonly tools?: string[];
  readonly excludeTools?: string[];
  readonly model?: string;
  readonly maxTurns?: number;
}

function define(agent: Agent, skills: ReadonlyMap<string, Skill>, settings: Settings): AgentDefinition {
  const { name, description, source, tools, excludeTools, maxTurns } = agent;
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
  pi.on(agentsHook, (event) => ({ agents: [...event.agents, ...definitions] }));
  pi.events.emit("task:agents-changed");
  return definitions;
}
