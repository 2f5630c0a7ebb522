import { dirname } from "node:path";
import type { SessionEntry, SessionReader } from "@pi-host/core";
import { messageOf } from "../log/entries.ts";

/** The entries that the model's context is made from: the last compaction, then what it kept and what followed. */
function contextEntries(entries: readonly SessionEntry[]): SessionEntry[] {
  const compaction = entries.findLast((entry) => entry.type === "compaction");
  if (!compaction) return [...entries];
  const start = entries.findIndex((entry) => entry.id === compaction.firstKeptEntryId || entry === compaction);
  return [compaction, ...entries.slice(start).filter((entry) => entry.type !== "compaction")];
}

function messagesOf(entry: SessionEntry): object[] {
  if (entry.type !== "compaction") return [messageOf(entry)].filter((message) => message !== undefined);
  const { summary, tokensBefore, timestamp } = entry;
  return [{ role: "compactionSummary", summary, tokensBefore, timestamp: Date.parse(timestamp) }];
}

/** The read side of Pi's session manager. Our log has one branch, so the branch is the whole log. */
export function createSessionManager(reader: SessionReader): object {
  const getLabel = (id: string): string | undefined =>
    reader
      .getEntries()
      .filter((entry) => entry.type === "label")
      .findLast((entry) => entry.targetId === id)?.label;
  // Copies, because Pi's extensions sort and change what they are given, and ours are frozen.
  const getEntries = (): SessionEntry[] => structuredClone(reader.getEntries() as SessionEntry[]);

  return {
    ...reader,
    getEntries,
    getLabel,
    getCwd: () => reader.getHeader().cwd,
    getSessionDir: () => dirname(reader.getSessionFile() ?? "."),
    getLeafId: () => reader.getEntries().at(-1)?.id ?? null,
    getLeafEntry: () => structuredClone(reader.getEntries().at(-1)),
    getEntry: (id: string) => structuredClone(reader.getEntries().find((entry) => entry.id === id)),
    getBranch(fromId?: string) {
      const entries = getEntries();
      return fromId ? entries.slice(0, entries.findIndex((entry) => entry.id === fromId) + 1) : entries;
    },
    getTree() {
      const entries = getEntries();
      const labels = new Map(
        entries.flatMap((entry) => (entry.type === "label" ? [[entry.targetId, entry.label]] : [])),
      );
      return entries.reduceRight<object[]>((children, entry) => [{ entry, children, label: labels.get(entry.id) }], []);
    },
    buildContextEntries: () => contextEntries(getEntries()),
    buildSessionProjection() {
      const all = getEntries();
      const entries = contextEntries(all).map((sourceEntry) => ({ sourceEntry, messages: messagesOf(sourceEntry) }));
      const model = all.findLast((entry) => entry.type === "model_change");
      return {
        entries,
        messages: entries.flatMap(({ messages }) => messages),
        thinkingLevel: all.findLast((entry) => entry.type === "thinking_level_change")?.thinkingLevel ?? "off",
        model: model ? { provider: model.provider, modelId: model.modelId } : null,
      };
    },
  };
}
