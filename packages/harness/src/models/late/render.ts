import type { Api, Context, Model, SystemMessage, Tool } from "@earendil-works/pi-ai";
import { type Message, oneLine } from "@pi-host/core";
import { recordOf } from "@pi-host/support/json";
import type { Briefing, BriefingChange, ToolDeclaration } from "../../log/briefing.ts";
import { toContent } from "../../log/entries.ts";
import { WANTS_ALTERNATION } from "../fit-request.ts";
import { toProviderMessages } from "../messages.ts";
import { RELAY, throughRelay } from "./relay.ts";

/** What a wire format can say about tools in the middle of a conversation. */
export type LateTools = "changes" | "additions" | "none";

const QUOTED_LENGTH = 160;

const takesSystemMessages = (model: Model<Api>): boolean =>
  recordOf(model.compat).supportsMidConvoSystemMessages === true;

export function lateToolsOf(model: Model<Api>): LateTools {
  const compat = recordOf(model.compat);
  if (!takesSystemMessages(model)) return "none";
  if (compat.supportsMidConvoToolChanges || compat.supportsAdditionalTools) return "changes";
  return compat.supportsMidConvoToolAdditions || compat.supportsToolSearch ? "additions" : "none";
}

/** The tools that the provider has been given, by name. A removal that is only told in words leaves a tool here. */
class Declared {
  readonly #lateTools: LateTools;
  readonly #tools: Map<string, ToolDeclaration>;

  constructor(model: Model<Api>, { opening }: Briefing) {
    this.#lateTools = lateToolsOf(model);
    this.#tools = new Map(opening.tools.map((tool) => [tool.name, tool]));
  }

  /** Sorts added tools by how the model can learn of them. */
  add(tools: readonly ToolDeclaration[]): Partial<Record<"declared" | "restored" | "undeclared", ToolDeclaration[]>> {
    return Object.groupBy(tools, (tool) => {
      const earlier = this.#tools.get(tool.name);
      if (this.#lateTools === "changes") return "declared";
      if (earlier) return JSON.stringify(earlier) === JSON.stringify(tool) ? "restored" : "undeclared";
      if (this.#lateTools === "none") return "undeclared";
      this.#tools.set(tool.name, tool);
      return "declared";
    });
  }
}

/** The names of those among `added` that cannot be declared without voiding the cache. */
export function undeclaredTools(model: Model<Api>, briefing: Briefing, added: readonly ToolDeclaration[]): Set<string> {
  const declared = new Declared(model, briefing);
  for (const { toolsAdded } of briefing.changes) declared.add(toolsAdded);
  return new Set(declared.add(added).undeclared?.map(({ name }) => name));
}

function describe(
  { passagesAdded, passagesRemoved, toolsRemoved }: BriefingChange,
  restored: readonly ToolDeclaration[],
  relayed: readonly ToolDeclaration[],
): string {
  const part = (title: string, items: readonly string[], separator = "\n"): string[] =>
    items.length > 0 ? [`${title}\n${items.join(separator)}`] : [];
  const parts = [
    ...part(
      "The passages of your instructions that begin so no longer apply:",
      passagesRemoved.map((passage) => `> ${oneLine(passage, QUOTED_LENGTH)}`),
    ),
    ...part("These passages are now part of your instructions:", passagesAdded, "\n\n"),
    ...part("These tools are no longer available:", toolsRemoved),
    ...part(
      "These tools are available again:",
      restored.map(({ name }) => name),
    ),
    ...part(
      `These tools are added. Call them through ${RELAY.name}:`,
      relayed.map((tool) => JSON.stringify(tool)),
    ),
  ];
  // A server's description of a tool must not be able to close the tag.
  const text = parts.join("\n\n").replace(/<(?=\/?system-update)/gi, "&lt;");
  return text && `<system-update>\n${text}\n</system-update>`;
}

/** Adds the host's words to the end of a conversation whose model takes no system message there. */
function appendWords(messages: (Message | SystemMessage)[], text: string, { api }: Model<Api>): void {
  const last = messages.at(-1);
  const takesMore = last?.role === "user" || last?.role === "custom" || last?.role === "toolResult";
  if (takesMore && WANTS_ALTERNATION.includes(api)) {
    messages[messages.length - 1] = { ...last, content: [...toContent(last.content), { type: "text", text }] };
  } else {
    messages.push({ role: "user", content: text, timestamp: last?.timestamp ?? 0 });
  }
}

/** A request's context: the briefing's opening, and then the messages with each change at its place. */
export function toContext(model: Model<Api>, briefing: Briefing, messages: readonly Message[]): Context {
  const { systemPrompt, tools, hasRelay } = briefing.opening;
  const removesTools = lateToolsOf(model) === "changes";
  const known = new Declared(model, briefing);
  const relayed = new Set<string>();
  const all: (Message | SystemMessage)[] = [];
  let taken = 0;
  const takeUpTo = (end: number): void => {
    for (const message of messages.slice(taken, end)) all.push(throughRelay(message, relayed));
    taken = Math.max(taken, end);
  };

  for (const change of briefing.changes) {
    takeUpTo(change.position);
    const { declared = [], restored = [], undeclared = [] } = known.add(change.toolsAdded);
    for (const { name } of restored) relayed.delete(name);
    for (const { name } of undeclared) relayed.add(name);
    const content = describe(removesTools ? { ...change, toolsRemoved: [] } : change, restored, undeclared);
    if (!takesSystemMessages(model)) appendWords(all, content, model);
    else {
      const toolsRemoved = removesTools ? change.toolsRemoved.map((name) => ({ name })) : [];
      const timestamp = all.at(-1)?.timestamp ?? 0;
      all.push({ role: "system", content, toolsAdded: declared as Tool[], toolsRemoved, timestamp });
    }
  }
  takeUpTo(messages.length);
  return { systemPrompt, tools: [...tools, ...(hasRelay ? [RELAY] : [])] as Tool[], messages: toProviderMessages(all) };
}
