import type { SessionUpdate } from "@pi-host/harness";

export type CompactionUpdate = Extract<SessionUpdate, { type: "compaction" }>;

/** A compaction's step, for a terminal or an editor that has no display of its own for it. */
export function describeCompaction({ status, error }: CompactionUpdate): string {
  return {
    started: "Compacting the conversation…",
    completed: "The conversation was compacted.",
    cancelled: "Compaction was cancelled.",
    failed: `Compaction failed: ${error ?? "no reason was given"}`,
  }[status];
}
