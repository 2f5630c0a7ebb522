import { hash } from "node:crypto";
import { type Message, oneLine, type ToolInfo } from "@pi-host/core";
import type { Briefing, PlacedChange } from "../../log/briefing.ts";
import { RELAY } from "../../models/late/relay.ts";
import { undeclaredTools } from "../../models/late/render.ts";
import type { ChatModel } from "../../models/model.ts";
import { SCRIPTED_MODEL_ID } from "../../models/scripted.ts";
import type { AgentParts } from "../parts.ts";
import { changeSince, declarationOf } from "./changes.ts";
import { HookWatch } from "./hook-watch.ts";

/** What the next request should tell the model. */
export interface Wanted {
  readonly model: ChatModel;
  readonly systemPrompt: string;
  /** The system prompt before any `before_agent_start` handler. */
  readonly basePrompt: string;
  readonly tools: readonly ToolInfo[];
}

/** A model that has to go through the relay for its files and commands works worse, and that costs more than one miss. */
const isMainTool = ({ declaresEffects, exposure }: ToolInfo): boolean =>
  declaresEffects === true && exposure === "direct";

const isSameList = (a: readonly ToolInfo[], b: readonly ToolInfo[]): boolean =>
  a.length === b.length && a.every((tool, index) => tool === b[index]);

const keyOf = (message: Message): string =>
  `${message.role} ${message.timestamp} ${message.role === "toolResult" ? message.toolCallId : ""}`;

/** Finds the changes' places again after the `context` hook. Each follows the last message before it that is left. */
export function placeAmong(briefing: Briefing, before: readonly Message[], after: readonly Message[]): Briefing {
  if (before.length === after.length || briefing.changes.length === 0) return briefing;
  const positions = new Map(after.map((message, index) => [keyOf(message), index + 1]));
  const place = (change: PlacedChange): PlacedChange => {
    const anchor = before.slice(0, change.position).findLast((message) => positions.has(keyOf(message)));
    return { ...change, position: (anchor && positions.get(keyOf(anchor))) ?? 1 };
  };
  return { ...briefing, changes: briefing.changes.map(place) };
}

/**
 * Keeps each request of a conversation a continuation of the last, so that the provider's cache holds. The system
 * prompt and the tools stay as they were first sent, and what has changed since is told further down.
 */
export class PromptCache {
  readonly hooks: HookWatch = new HookWatch();
  readonly #parts: AgentParts;
  /** What was last found to be told, which spares most turns the comparison. */
  #told?: Wanted & { briefing: Briefing | undefined };
  #missCause?: string;

  constructor(parts: AgentParts) {
    this.#parts = parts;
  }

  /** Stores whatever the model has yet to be told, and returns all that it is told. */
  brief(wanted: Wanted): Briefing {
    const { conversation } = this.#parts.log;
    const { model, systemPrompt, tools } = wanted;
    if (model.id === SCRIPTED_MODEL_ID) {
      return {
        opening: { model: model.id, systemPrompt, tools: tools.map(declarationOf), hasRelay: false },
        changes: [],
      };
    }
    const told = this.#told;
    const isSame = told?.model === model && told.systemPrompt === systemPrompt && isSameList(told.tools, tools);
    if (!isSame || told.briefing !== conversation.briefing) this.#tell(wanted);
    this.#told = { ...wanted, briefing: conversation.briefing };
    return conversation.briefing as Briefing;
  }

  /** Why the request that was just made did not continue the one before, where the log would not show it. */
  takeMissCause(): string | undefined {
    const cause = this.hooks.takeCause() ?? this.#missCause;
    this.#missCause = undefined;
    return cause && oneLine(cause, 200);
  }

  #tell({ model, systemPrompt, basePrompt, tools }: Wanted): void {
    const { host, limits, log } = this.#parts;
    const { briefing } = log.conversation;
    const frame = systemPrompt === basePrompt ? undefined : hash("sha1", systemPrompt.replace(basePrompt, "\0"));
    // Where tokens are paid for, one miss for a job's or a mode's tool costs more than the relay does in a whole session.
    let wantsRelay = host.tools.some(({ deferred }) => deferred) || (model.hasPrices && tools.some(isMainTool));

    const { lateTools } = model;
    const isSameModel = briefing?.opening.model === model.id && briefing.opening.lateTools === lateTools;
    if (isSameModel && briefing.opening.frame !== frame) {
      this.#missCause = "an extension's change to the system prompt";
    } else if (isSameModel) {
      const change = changeSince(briefing, systemPrompt, tools);
      if (!change) return;
      const undeclared = undeclaredTools(model.native, briefing, change.toolsAdded);
      const blocking = tools.find(
        (tool) => undeclared.has(tool.name) && (!briefing.opening.hasRelay || isMainTool(tool)),
      );
      if (!blocking) return void log.append({ type: "briefing_change", ...change });
      this.#missCause = `the new tool ${blocking.name} of ${blocking.owner}`;
      wantsRelay ||= briefing.opening.hasRelay || !isMainTool(blocking);
    }

    const hasRoom = tools.length < limits.declaredTools && !tools.some(({ name }) => name === RELAY.name);
    const hasRelay = wantsRelay && hasRoom && lateTools === "none";
    log.append({
      type: "briefing",
      model: model.id,
      lateTools,
      systemPrompt,
      frame,
      tools: tools.map(declarationOf),
      hasRelay,
    });
  }
}
