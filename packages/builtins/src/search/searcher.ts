import { once } from "node:events";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { ExtensionAPI, ToolResult } from "@pi-host/core";
import { ASSETS } from "../assets.ts";
import { displayPath, unlessMissing, userHome } from "../files/paths.ts";
import type { Limits } from "../limits.ts";
import { counted, textResult } from "../support/text.ts";
import { createThreadQueue, type ThreadQueue } from "../support/threads.ts";
import type { SearchJob, SearchQuery, SearchReport } from "./job.ts";

const NAMED_SKIPS = 5;

/** Runs each search in a thread of its own, because nothing else can stop a regular expression that runs away. */
export class Searcher {
  readonly #pi: ExtensionAPI;
  readonly #limits: Limits;
  readonly #inThread: ThreadQueue;

  constructor(pi: ExtensionAPI, limits: Limits) {
    this.#pi = pi;
    this.#limits = limits;
    this.#inThread = createThreadQueue(pi, limits);
  }

  async search(query: SearchQuery, signal: AbortSignal): Promise<ToolResult> {
    const pi = this.#pi;
    const stats = await stat(query.root).catch(unlessMissing);
    if (!stats) throw new Error(`${query.root} does not exist.`);
    if (!stats.isDirectory() && !(query.text && stats.isFile())) throw new Error(`${query.root} is not a folder.`);
    const job: SearchJob = {
      ...query,
      cwd: pi.cwd,
      shownRoot: displayPath(pi, query.root),
      globalIgnoreFile: join(pi.env("XDG_CONFIG_HOME") || join(userHome(pi), ".config"), "git", "ignore"),
      limits: this.#limits,
    };
    return this.#inThread(signal, () => this.#run(job, signal));
  }

  async #run(job: SearchJob, signal: AbortSignal): Promise<ToolResult> {
    const { Worker } = await import("node:worker_threads");
    const found: string[] = [];
    const skipped: string[] = [];
    const notes: string[] = [];
    const worker = new Worker(ASSETS.searchWorker, { workerData: job }).on("message", (report: SearchReport) => {
      if (report.type === "found") found.push(report.lines);
      else if (report.type === "skipped") skipped.push(`${report.path} (${report.reason})`);
      else notes.push("There are more results. Narrow the search, or raise limit.");
    });

    // Not `pi.startDeadline`: the thread goes on using a core while the user answers a dialog.
    const deadline = AbortSignal.timeout(Math.ceil(job.limits.searchSeconds * 1000));
    let timedOut = false;
    try {
      await once(worker, "exit", { signal: AbortSignal.any([signal, deadline]) });
    } catch (error) {
      if (!deadline.aborted) throw error;
      timedOut = true;
      notes.push(`Stopped after ${job.limits.searchSeconds} s. Search a smaller folder, or simplify the pattern.`);
    } finally {
      await worker.terminate();
    }
    if (skipped.length > 0) {
      const names = skipped.slice(0, NAMED_SKIPS).join(", ") + (skipped.length > NAMED_SKIPS ? ", …" : "");
      notes.push(`${counted(skipped.length, "path")} could not be searched: ${names}.`);
    }
    const results = found.join("\n") || (timedOut ? "No matches so far." : "No matches.");
    return { ...textResult(notes.length > 0 ? `${results}\n\n[${notes.join(" ")}]` : results), isError: timedOut };
  }
}
