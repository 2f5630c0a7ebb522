import type { SessionEntry } from "@pi-host/core";
import * as z from "zod";
import { ENTRY_BATCH, type EntryOutline } from "../protocol.ts";

const MAX_OUTLINED_LENGTH = 200;
const MAX_BATCHED_LENGTH = 16_384;

const indices = z.array(z.int().nonnegative()).max(ENTRY_BATCH);

function outline(entry: SessionEntry): EntryOutline {
  const fields = Object.entries(entry);
  const isHeld = ([, value]: [string, unknown]): boolean =>
    typeof value === "string" ? value.length > MAX_OUTLINED_LENGTH : typeof value === "object" && value !== null;
  return {
    fields: Object.fromEntries(fields.filter((field) => !isHeld(field))),
    held: fields.filter(isHeld).map(([key]) => key),
  };
}

/**
 * A long session's log does not fit a sandbox, so the guest gets an outline, and asks for the entries that it looks
 * into. Of several at once it gets only the small ones.
 */
export function entriesForGuest(entries: readonly SessionEntry[], wanted: unknown): unknown {
  if (wanted === undefined) return entries.map(outline);
  const chosen = indices.parse(wanted).map((index) => entries[index]);
  if (chosen.length === 1) return chosen;
  return chosen.map((entry) => (entry && JSON.stringify(entry).length <= MAX_BATCHED_LENGTH ? entry : null));
}
