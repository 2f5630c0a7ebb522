import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import PQueue from "p-queue";

/** One for the process, because its sessions share the disk. */
const queues = new Map<string, PQueue>();

/** One name for all the links to a file, which need not exist yet. Synchronous, so that calls queue in their order. */
function identify(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(identify(dirname(path)), basename(path));
  }
}

/** Runs `work` once all earlier work on that file has ended. */
export function withFileLock<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  const key = identify(path);
  const queue = queues.get(key) ?? new PQueue({ concurrency: 1 });
  queues.set(key, queue);
  return queue.add(work).finally(() => {
    if (queue.size + queue.pending === 0 && queues.get(key) === queue) queues.delete(key);
  });
}
