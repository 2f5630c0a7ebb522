import { defineHook, type HookContract } from "@pi-host/core";
import * as z from "zod";

export interface RunningJobs {
  jobs: { id: string; command: string }[];
}

/** Call it with no jobs, and it gives the session's background jobs that still run. */
export const runningJobs: HookContract<"transform", RunningJobs, RunningJobs> = defineHook({
  name: "builtin-tools:running-jobs",
  kind: "transform",
  event: z.custom<RunningJobs>(),
  result: z.custom<RunningJobs>(),
});
