import { defineHook, type HookContract } from "@pi-host/core";
import * as z from "zod";

export interface CommandEvent {
  toolCallId: string;
  isRunning: boolean;
}

/** A call of the shell tool starts its command, or that has ended. After a cancel, the end comes later than the call's. */
export const commandRuns: HookContract<"observe", CommandEvent, void> = defineHook({
  name: "builtin-tools:command",
  kind: "observe",
  event: z.custom<CommandEvent>(),
});
