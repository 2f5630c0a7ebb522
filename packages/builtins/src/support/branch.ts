import type { Message, SessionEntry } from "@pi-host/core";

/** A branch's messages, parted where the model's context begins. A prompt that was withdrawn is in neither part. */
export interface PartedBranch {
  /** Less those that an extension had changed or hidden from the model, which are only counted. */
  readonly compacted: readonly Message[];
  readonly withheldCount: number;
  readonly compaction?: Extract<SessionEntry, { type: "compaction" }>;
  readonly inContext: readonly Message[];
}

export function partBranch(branch: readonly SessionEntry[]): PartedBranch {
  const compacted: Message[] = [];
  let withheldCount = 0;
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
      const withheld = new Set(entry.carried?.withheld);
      withheldCount += withheld.size;
      for (const { id, message } of context.splice(0, kept === -1 ? context.length : kept)) {
        if (!withheld.has(id)) compacted.push(message);
      }
    } else if ("lastKeptEntryId" in entry) {
      context.length = indexOf(entry.lastKeptEntryId) + 1;
    }
  }
  return { compacted, withheldCount, compaction, inContext: context.map(({ message }) => message) };
}
