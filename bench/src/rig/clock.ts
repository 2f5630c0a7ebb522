import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Launch } from "./agent.ts";
import type { Scratch } from "./scratch.ts";

/** The time of a session whose pauses nobody waits for. The provider reads it, and so does the agent. */
export class SkippingClock {
  readonly #scratch: Scratch;
  readonly #file: string;
  #skippedSeconds = 0;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
    this.#file = scratch.write("clock", "\0\0\0\0");
  }

  /** Requests take no time on it, so that a bill does not depend on the machine. */
  get nowMs(): number {
    return this.#skippedSeconds * 1000;
  }

  skip(seconds: number): void {
    this.#skippedSeconds += seconds;
    // In place, because the agent has the file mapped.
    writeFileSync(this.#file, Int32Array.of(this.#skippedSeconds), { flag: "r+" });
  }

  /** Has the agent's processes take the time of day from this clock. Their timers stay true. */
  attachTo(launch: Launch): Launch {
    if (process.platform !== "linux") throw new Error("Only on Linux can an agent's clock be moved");
    const library = join(this.#scratch.root, "clock.so");
    execFileSync("cc", ["-shared", "-fPIC", "-o", library, join(import.meta.dirname, "../programs/skipping-clock.c")]);
    return { ...launch, env: { ...launch.env, LD_PRELOAD: library, BENCH_CLOCK: this.#file } };
  }
}
