import assert from "node:assert/strict";
import { Refusal } from "../rig/agent.ts";
import { figure, MB, printTable } from "../rig/figures.ts";
import type { InstantModel } from "../rig/model.ts";
import { startPiHost } from "../rig/pi-host.ts";
import { serverEntry } from "../rig/programs.ts";
import { Scratch } from "../rig/scratch.ts";
import { Session } from "../rig/session.ts";
import { EXCESSES, type Excess } from "./excesses.ts";

const REFUSAL_MS = 30_000;
/** The heap's cap does not cover buffers and WebAssembly, so the whole process has one too. */
const RESIDENT_BYTES = 640 * MB;

/** In a process of its own, so that the peak is this input's. Resolves to the time and the peak. */
async function tryExcess(excess: Excess, model: InstantModel, nodeOptions: readonly string[]): Promise<string[]> {
  using scratch = new Scratch();
  excess.prepare?.(scratch);
  await using place = await startPiHost(scratch, model, { nodeOptions });
  const startedAt = performance.now();
  const session = await Session.open(place, excess.servers?.() ?? [serverEntry("bare")]);
  const told = await excess.provoke(session).then(
    ({ stopReason, text }) => `${stopReason}: ${text}`,
    (error: unknown) => (error instanceof Refusal ? error.message : Promise.reject(error)),
  );
  const tookMs = performance.now() - startedAt;
  assert.ok(excess.refusal.test(told), `It said: ${told.slice(0, 500)}`);
  assert.ok(tookMs < REFUSAL_MS, `It took ${figure(tookMs, "ms")}`);

  assert.match((await session.prompt({ chunks: ["Still here."] })).text, /Still here/);
  const { peakResidentBytes } = await place.agent.vitals();
  const peak = figure(peakResidentBytes / MB, "MB");
  assert.ok(peakResidentBytes < RESIDENT_BYTES, `It took ${peak}`);
  return [figure(tookMs, "ms"), peak];
}

/** Throws unless every excess is refused with its cause, in time, and the session goes on. */
export async function exceedLimits(
  model: InstantModel,
  nodeOptions: readonly string[],
  deadline: AbortSignal,
): Promise<void> {
  const rows: string[][] = [];
  const failures: string[] = [];
  for (const excess of EXCESSES) {
    deadline.throwIfAborted();
    await tryExcess(excess, model, nodeOptions).then(
      (cells) => rows.push([excess.input, ...cells]),
      (error: Error) => failures.push(`${excess.input}: ${error.message}`),
    );
  }
  printTable(["Input", "Refused after", "Peak resident memory"], rows);
  if (failures.length > 0) throw new Error(failures.join("\n"));
}
