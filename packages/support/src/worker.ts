import { once } from "node:events";
import { Worker } from "node:worker_threads";

/** Gives `input` to a script in a new thread, and resolves to its first message. The thread is gone by then. */
export async function inWorker<Result>(script: URL, input: unknown, signal: AbortSignal): Promise<Result> {
  const worker = new Worker(script, { workerData: input, execArgv: [] });
  try {
    const [result] = await once(worker, "message", { signal });
    return result as Result;
  } finally {
    await worker.terminate();
  }
}
