import { plainText } from "@pi-host/support/text-format";
import type { Limits } from "../limits.ts";

/** What a result says of the changes that an editor made as it saved. */
export interface Reformatting {
  /** Empty when it made none. */
  readonly note: string;
  /** Whether the note holds all of them. */
  readonly isComplete: boolean;
}

const DIFF_MS = 500;

export async function reformatting(written: string, saved: string, limits: Limits): Promise<Reformatting> {
  // Some editors give a buffer without its last line ending.
  const [before = "", after = ""] = [written, saved].map((text) => `${plainText(text).trimEnd()}\n`);
  if (before === after) return { note: "", isComplete: true };

  const { structuredPatch } = await import("diff");
  const patch = structuredPatch("", "", before, after, "", "", { context: 1, timeout: DIFF_MS });
  const diff = patch?.hunks.map(({ newStart, lines }) => `@@ line ${newStart}\n${lines.join("\n")}`).join("\n");
  if (diff === undefined || diff.length > limits.reformattingCharacters) {
    return { note: "\nThe editor changed much of it on saving. Read it again to see it.", isComplete: false };
  }
  return { note: `\nThe editor changed it on saving:\n${diff}`, isComplete: true };
}
