import type { ExtensionAPI, SessionEntry } from "@pi-host/core";
import * as z from "zod";

const ENTRY_TYPE = "pi-host:job";

const startSchema = z.object({ version: z.literal(1), id: z.string(), title: z.string() });

/** All that is left of a job once its process has gone. */
export type JobStart = Omit<z.infer<typeof startSchema>, "version">;

export function logJobStart(pi: ExtensionAPI, { id, title }: JobStart): void {
  pi.appendEntry(ENTRY_TYPE, { version: 1, id, title });
}

/** The jobs that were started among these entries, by the model, a subagent or a script. */
export function jobsStartedIn(entries: readonly SessionEntry[]): JobStart[] {
  return entries.flatMap((entry) => {
    if (entry.type !== "custom" || entry.customType !== ENTRY_TYPE) return [];
    return startSchema.safeParse(entry.data).data ?? [];
  });
}
