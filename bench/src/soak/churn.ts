import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import type { Vitals } from "../programs/probe.ts";
import { figure, MB, printTable } from "../rig/figures.ts";
import type { InstantModel } from "../rig/model.ts";
import { startPiHost } from "../rig/pi-host.ts";
import { liveProcesses, survivors } from "../rig/processes.ts";
import { program } from "../rig/programs.ts";
import { Scratch } from "../rig/scratch.ts";
import { runCycle } from "./cycle.ts";
import { planCycle } from "./plan.ts";

const WARM_UP_CYCLES = 200;
const CYCLES_AT_ONCE = 6;
/** The deadline of each wait that a fault makes hang. */
const HANG_MS = 1_000;
/** For the last servers to stop and the last deadlines to pass. */
const SETTLE_MS = 3_000;
/** For what V8 learns about the code as it runs. */
const HEAP_SLACK_BYTES = 1.5 * MB;

export interface ChurnOptions {
  readonly seed: number;
  readonly cycles: number;
  readonly nodeOptions: readonly string[];
  readonly deadline: AbortSignal;
}

/** Runs the cycles in one process, and throws unless it is then as it was after the warm-up. */
export async function churn(model: InstantModel, { seed, cycles, nodeOptions, deadline }: ChurnOptions): Promise<void> {
  using scratch = new Scratch();
  const limits = { activationMs: HANG_MS, handlerMs: HANG_MS, barrierMs: HANG_MS, cleanupMs: HANG_MS };
  scratch.write("home/.pi-host/settings.json", { limits, extensionPaths: [program("faulty-extension")] });
  await using place = await startPiHost(scratch, model, { nodeOptions });
  const { agent } = place;
  let started = 0;

  async function runUpTo(last: number): Promise<Vitals> {
    const lane = async (): Promise<void> => {
      while (started < last) {
        deadline.throwIfAborted();
        const plan = planCycle(seed, ++started);
        if (plan.cycle % 100 === 0) console.error(`Cycle ${plan.cycle} of ${WARM_UP_CYCLES + cycles}`);
        await runCycle({ ...place, cwd: scratch.folder(`project/${plan.extensionFault}`) }, plan).catch(
          (cause: unknown) => {
            started = last;
            throw new Error(`With seed ${seed}, this cycle failed: ${JSON.stringify(plan)}`, { cause });
          },
        );
      }
    };
    await Promise.all(Array.from({ length: CYCLES_AT_ONCE }, lane));
    // A process whose parent has gone is no descendant any more, so each has its folder in its command line.
    const orphans = () => liveProcesses().filter(({ command }) => command.includes(scratch.root));
    const left = await survivors(() => [...agent.processes.slice(1), ...orphans()], SETTLE_MS);
    assert.deepEqual(left, [], "Child processes are left");
    model.hangUp();
    await delay(SETTLE_MS);
    return agent.vitals();
  }

  const warm = await runUpTo(WARM_UP_CYCLES);
  const after = await runUpTo(WARM_UP_CYCLES + cycles);
  const row = (label: string, show: (vitals: Vitals) => string | number): string[] => [
    label,
    `${show(warm)}`,
    `${show(after)}`,
  ];
  printTable(
    ["", `After ${WARM_UP_CYCLES} cycles`, `After ${cycles.toLocaleString("en")} more`],
    [
      row("Descriptors", ({ descriptors }) => descriptors),
      row("Timers, sockets and other handles", ({ handles }) => handles.length),
      row("Heap, without compiled code", ({ heapBytes }) => figure(heapBytes / MB, "MB")),
      row("Compiled code", ({ codeBytes }) => figure(codeBytes / MB, "MB")),
      row("Peak resident memory", ({ peakResidentBytes }) => figure(peakResidentBytes / MB, "MB")),
    ],
  );
  assert.ok(after.descriptors <= warm.descriptors, "Descriptors have leaked");
  assert.deepEqual(after.handles, warm.handles, "Handles have leaked");
  assert.ok(after.heapBytes <= warm.heapBytes + HEAP_SLACK_BYTES, "The heap has grown");
}
