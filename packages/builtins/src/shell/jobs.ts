import type { ExtensionAPI, ExtensionContext, SharedScope, ToolContext } from "@pi-host/core";
import type { Limits } from "../limits.ts";
import { Job } from "./job.ts";
import { jobsStartedIn } from "./job-log.ts";
import type { Command } from "./shell.ts";

/** Tells of a job's end, through the `pi` of the moment. */
type Report = (pi: ExtensionAPI) => void;

/** A session's jobs. They outlive a reload, so this only borrows a `pi`. */
export class Jobs {
  readonly #jobs = new Map<string, Job>();
  /** The jobs whose end a call is about to report, with the number of such calls. */
  readonly #awaited = new Map<Job, number>();
  readonly #limits: Limits;
  readonly #signal: AbortSignal;
  #lastId?: number;
  /** The lowest id that this process has given. */
  #firstId = Number.POSITIVE_INFINITY;
  #pi?: ExtensionAPI;
  /** Ends that came during a reload. */
  readonly #untold: Report[] = [];

  constructor(scope: SharedScope, limits: Limits) {
    this.#limits = limits;
    this.#signal = scope.signal;
    scope.registerCleanup(() => Promise.all(this.all.map((job) => job.stop())));
  }

  get all(): Job[] {
    return [...this.#jobs.values()];
  }

  get running(): Job[] {
    return this.all.filter((job) => job.outcome === undefined);
  }

  /** Tells the main conversation and the user of each end, for as long as this extension lives. */
  reportTo(pi: ExtensionAPI): void {
    this.#pi = pi;
    for (const report of this.#untold.splice(0)) report(pi);
    pi.registerCleanup(() => {
      if (this.#pi === pi) this.#pi = undefined;
    });
  }

  /** Whether a job of the log was started by an earlier process, or by the session that this one is a fork of. */
  isFromBefore(id: string): boolean {
    return Number(id) < this.#firstId;
  }

  find(id: string): Job {
    const job = this.#jobs.get(id);
    if (job) return job;
    const known = this.#jobs.size > 0 ? `The jobs are ${[...this.#jobs.keys()].join(", ")}.` : "There are none.";
    throw new Error(`There is no such job. ${known}`);
  }

  async start(title: string, command: Command, timeoutMs: number | undefined, ctx: ToolContext): Promise<Job> {
    const { runningJobs, keptJobs, jobOutputCharacters: outputCharacters } = this.#limits;
    if (this.running.length >= runningJobs) throw new Error(`${runningJobs} jobs are running. Stop one first.`);
    // A session that was loaded again still speaks of its old jobs, so their ids are not used twice.
    this.#lastId ??= Math.max(0, ...jobsStartedIn(ctx.sessionManager.getEntries()).map(({ id }) => Number(id)));
    this.#firstId = Math.min(this.#firstId, ++this.#lastId);
    const options = { cwd: ctx.cwd, signal: this.#signal, timeoutMs, outputCharacters };
    const job = new Job(String(this.#lastId), title, command, options);
    this.#jobs.set(job.id, job);
    await job.started.catch((error: unknown) => {
      this.#jobs.delete(job.id);
      throw error;
    });
    const oldest = this.#jobs.size > keptJobs && this.all.find((each) => each.outcome !== undefined);
    if (oldest) this.#jobs.delete(oldest.id);
    void job.ended.then(() => this.#announce(job, ctx.agent));
    return job;
  }

  /** Runs a call that reports the job's end itself, should it come meanwhile. */
  async whileReporting(job: Job, wait: () => Promise<unknown>): Promise<void> {
    this.#awaited.set(job, (this.#awaited.get(job) ?? 0) + 1);
    try {
      await wait();
    } finally {
      const left = (this.#awaited.get(job) ?? 1) - 1;
      if (left > 0) this.#awaited.set(job, left);
      else this.#awaited.delete(job);
    }
  }

  /** The output stays out of this message, since only a tool's result passes the redactors of results. */
  #announce(job: Job, child: ExtensionContext["agent"]): void {
    if (this.#awaited.has(job) || this.#signal.aborted) return;
    if (!job.wasStopped) {
      const level = job.exitCode === 0 ? "info" : "warning";
      this.#report((pi) => pi.notify(`Job ${job.id} (${job.title}) ${job.outcome}.`, level));
    }
    const content = `Job ${job.id} (${job.title}) ${job.outcome}. The tool job gives its output.`;
    try {
      child?.send(content);
      if (child) return;
    } catch {
      // The subagent has ended, so its parent hears of it.
    }
    this.#report((pi) => pi.sendMessage({ customType: "job", content, display: false }, { deliverAs: "steer" }));
  }

  #report(report: Report): void {
    if (this.#pi) report(this.#pi);
    else this.#untold.push(report);
  }
}
