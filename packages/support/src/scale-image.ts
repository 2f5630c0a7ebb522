import PQueue from "p-queue";
import { inWorker } from "./worker.ts";

/** `tsup.config.ts` writes it. `assets/` lies beside `src/`, and beside a bundle's `dist/`. */
const WORKER = new URL("../assets/image-worker.mjs", import.meta.url);
const DEADLINE_MS = 60_000;

export interface ScaleJob {
  readonly bytes: Uint8Array;
  readonly maxWidth: number;
  readonly maxHeight: number;
  readonly maxBytes: number;
}

export interface ScaledImage {
  readonly bytes: Uint8Array;
  readonly mimeType: string;
  readonly width: number;
  readonly height: number;
}

/** A decoded photo takes hundreds of megabytes. */
const oneAtATime = new PQueue({ concurrency: 1 });

/** In a thread of its own, so that other sessions go on, and because WebAssembly gives no memory back. */
export function scaleImage(job: ScaleJob, signal: AbortSignal): Promise<ScaledImage> {
  const run = (): Promise<ScaledImage> =>
    inWorker(WORKER, job, AbortSignal.any([signal, AbortSignal.timeout(DEADLINE_MS)]));
  return oneAtATime.add(run, { signal });
}
