import type { AgentIdentity } from "@pi-host/core";
import type { SessionUpdate } from "@pi-host/harness";

/** An update that is no child's own. A call that a child made names that child, with its label as `owner`. */
export type FlatUpdate = Exclude<SessionUpdate, { type: `child_${string}` }> & {
  readonly childId?: string;
  readonly owner?: string;
};

interface ShownChild {
  readonly child: AgentIdentity;
  /** The card under which its calls go: that of the call which started it, or one of its own. */
  readonly cardId: string;
  answer?: { readonly messageId: string; text: string };
}

/** Shows children as tool calls under a card, for a client that knows nothing of children. */
export class NestedCards {
  readonly #children = new Map<string, ShownChild>();

  translate(update: SessionUpdate): FlatUpdate[] {
    if (update.type === "child_started") return this.#start(update.child);
    if (update.type !== "child_update" && update.type !== "child_ended") return [update];
    const shown = this.#children.get(update.childId);
    if (!shown) return [];
    if (update.type === "child_update") return nest(shown, update.update);

    this.#children.delete(update.childId);
    if (shown.child.toolCallId !== undefined) return [];
    const isError = ["error", "cancelled", "interrupted"].includes(update.stopReason);
    const text = isError ? (update.error ?? `It was ${update.stopReason}.`) : (shown.answer?.text ?? "");
    const result = { content: [{ type: "text" as const, text }] };
    return [{ type: "tool_ended", toolCallId: shown.cardId, result, isError, card: cardOf(shown.child) }];
  }

  #start(child: AgentIdentity): FlatUpdate[] {
    const toolCallId = child.toolCallId ?? child.id;
    this.#children.set(child.id, { child, cardId: toolCallId });
    if (child.toolCallId !== undefined) return [];
    const parentToolCallId = child.parentId && this.#children.get(child.parentId)?.cardId;
    return [
      { type: "tool_call", toolCallId, toolName: "subagent", input: {}, parentToolCallId, childId: child.id },
      { type: "tool_started", toolCallId, input: {}, card: cardOf(child) },
    ];
  }
}

const cardOf = ({ label }: AgentIdentity) => ({ kind: "think", title: label }) as const;

function nest(shown: ShownChild, update: SessionUpdate): FlatUpdate[] {
  if (update.type === "tool_call") {
    const { id: childId, label: owner } = shown.child;
    return [{ ...update, parentToolCallId: update.parentToolCallId ?? shown.cardId, childId, owner }];
  }
  if (update.type === "text") {
    if (shown.answer?.messageId === update.messageId) shown.answer.text += update.delta;
    else shown.answer = { messageId: update.messageId, text: update.delta };
  }
  return "toolCallId" in update ? [update] : [];
}
