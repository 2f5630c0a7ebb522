import type { Message, SessionEntry } from "@pi-host/core";

/** A branch's messages, parted where the model's context begins. A prompt that was withdrawn is in neither part. */
export interface PartedBranch {
  readonly compacted: readonly Message[];
  readonly compaction?: Extract<SessionEntry, { type: "compaction" }>;
  readonly inContext: readonly Message[];
}

export function partBranch(branch: readonly SessionEntry[]): PartedBranch {
  const compacted: Message[] = [];
  let compaction: PartedBranch["compaction"];
  const context: { id: string; message: Message }[] = [];
  const indexOf = (entryId: unknown): number => context.findIndex(({ id }) => id === entryId);
  for (const entry of branch) {
    if (entry.type === "message") {
      context.push(entry);
    } else if (entry.type === "custom_message") {
      const { id, customType, display, content } = entry;
      context.push({ id, message: { role: "custom", customType, display, content, timestamp: 0 } });
    } else if (entry.type === "compaction") {
      compaction = entry;
      const kept = indexOf(entry.firstKeptEntryId);
      for (const { message } of context.splice(0, kept === -1 ? context.length : kept)) compacted.push(message);
    } else if ("lastKeptEntryId" in entry) {
      context.length = indexOf(entry.lastKeptEntryId) + 1;
    }
  }
  return { compacted, compaction, inContext: context.map(({ message }) => message) };
}
