import type { ExtensionAPI, SessionEntry, ToolDefinition } from "@pi-host/core";
import { runningJobs } from "@pi-host/support/shared-hooks";
import { code, formatDuration } from "@pi-host/support/text";
import { settlesWithin } from "@pi-host/support/waiting";
import * as z from "zod";
import type { Limits } from "../limits.ts";
import { withKnownArguments } from "../support/arguments.ts";
import { textResult } from "../support/text.ts";
import type { Job } from "./job.ts";
import { jobsStartedIn } from "./job-log.ts";
import { Jobs } from "./jobs.ts";

const parameters = z.object({
  id: z.string().min(1),
  action: z.enum(["output", "wait", "stop"]),
  timeout: z.number().positive().optional().describe("Seconds to wait"),
});

const VERBS = { output: "Read", wait: "Wait for", stop: "Stop" };
const GONE_TYPE = "jobs-gone";

function jobTool(jobs: Jobs, limits: Limits): ToolDefinition<typeof parameters> {
  return {
    name: "job",
    description:
      "Gives a background job's new output and its state: at once (output), when it ends or after `timeout` " +
      `(wait, default ${limits.jobWaitSeconds}), or after ending it with all that it started (stop).`,
    parameters,
    // A late tool that is not `direct` can be told of at the end of the conversation, so the cache holds.
    exposure: "auto",
    // Ids look like numbers.
    prepareArguments: (input) => withKnownArguments(parameters, { ...Object(input), id: Object(input).id?.toString() }),
    // Its command has passed the rules already.
    effects: () => ({}),
    annotations: { readOnlyHint: true },
    card: ({ id, action }) => ({ kind: "other", title: `${VERBS[action]} job ${id}` }),
    async execute(_id, { id, action, timeout = limits.jobWaitSeconds }, signal) {
      const job = jobs.find(id);
      if (action === "stop") await jobs.whileReporting(job, () => job.stop());
      if (action === "wait") await jobs.whileReporting(job, () => settlesWithin(job.ended, timeout * 1000, signal));
      signal.throwIfAborted();
      const output = job.take().trimEnd() || "(no new output)";
      return {
        ...textResult(`${output}\n\n[Job ${id} ${job.outcome ?? "is still running"}.]`),
        details: { isRunning: job.outcome === undefined, exitCode: job.exitCode },
      };
    },
  };
}

function describe({ id, title, outcome, startedAt }: Job): string {
  const seconds = Math.round((Date.now() - startedAt) / 1000);
  return `- **${id}** ${code(title)} ${outcome ?? `has been running for ${formatDuration(seconds * 1000)}`}`;
}

function registerJobsCommand(pi: ExtensionAPI, jobs: Jobs): void {
  pi.registerCommand("jobs", {
    description: "List or stop background jobs",
    argumentHint: "[stop ID | stop all]",
    async handler(args, ctx) {
      const [verb, id, ...rest] = args.trim().split(/\s+/);
      if (!verb) return ctx.reply(jobs.all.map(describe).join("\n") || "There are no background jobs.");
      if (verb !== "stop" || !id || rest.length > 0) throw new Error("Use /jobs, /jobs stop ID or /jobs stop all.");
      const chosen = id === "all" ? jobs.all : [jobs.find(id)];
      await Promise.all(chosen.map((job) => job.stop()));
      ctx.reply(chosen.map(describe).join("\n") || "There are no background jobs.");
    },
  });
}

/** The model must not count on a server that ended with an earlier process, which after a kill could not say so. */
function describeGone(jobs: Jobs, branch: readonly SessionEntry[], limits: Limits): string | undefined {
  const told = branch.findLastIndex((entry) => entry.type === "custom_message" && entry.customType === GONE_TYPE);
  const gone = jobsStartedIn(branch.slice(told + 1)).filter(({ id }) => jobs.isFromBefore(id));
  if (gone.length === 0) return undefined;
  const lines = gone.slice(-limits.runningJobs).map(({ id, title }) => `- Job ${id}: ${title}`);
  return [
    "The session was opened anew. Its earlier jobs no longer run in it, and their output is gone:",
    ...lines,
  ].join("\n");
}

/** The session's jobs, and a function that gives the model the tool `job`. */
export function activateJobs(pi: ExtensionAPI, limits: Limits): { jobs: Jobs; declareTool(): void } {
  const jobs = pi.shared(`jobs-${pi.sessionId}`, (scope) => new Jobs(scope, limits));
  let isDeclared = false;
  function declareTool(): void {
    if (isDeclared) return;
    isDeclared = true;
    pi.registerTool(jobTool(jobs, limits));
  }
  pi.on("session_start", (_event, { sessionManager }) => {
    if (jobsStartedIn(sessionManager.getEntries()).length === 0) return;
    // The tools stay as they were, and with them the cache.
    declareTool();
    pi.on("before_agent_start", (_start, ctx) => {
      const content = describeGone(jobs, ctx.sessionManager.getBranch(), limits);
      return content ? { message: { customType: GONE_TYPE, content, display: false } } : undefined;
    });
  });
  jobs.reportTo(pi);
  registerJobsCommand(pi, jobs);
  pi.on(runningJobs, () => ({ jobs: jobs.running.map(({ id, title, cwd }) => ({ id, command: title, cwd })) }));
  pi.on("session_before_compact", () => ({
    carryOver: jobs.running.map(({ id, title }) => `Job ${id} is running in the background: ${title}`),
  }));
  return { jobs, declareTool };
}
