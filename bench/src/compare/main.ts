// pnpm bench: pi-host, the peers and the floor do the same work in turn.

import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { printMachine, wholeNumber } from "../rig/figures.ts";
import { InstantModel } from "../rig/model.ts";
import { serverEntry } from "../rig/programs.ts";
import { Scratch } from "../rig/scratch.ts";
import { type Contender, lineUp } from "./contenders.ts";
import { installPiHost } from "./install.ts";
import { measureLongBill } from "./long-bill.ts";
import { canIsolate, rerunIsolated } from "./loopback.ts";
import {
  type Measure,
  printTargets,
  type Results,
  reportLongBills,
  reportOverhead,
  reportShortBills,
} from "./report.ts";
import { measureRound, type Sample } from "./round.ts";
import { measureShortBill } from "./short-bill.ts";

const PARTS = ["long", "short", "overhead"];

const { values: options } = parseArgs({
  options: {
    rounds: { type: "string", default: "3" },
    peers: { type: "string", default: join(homedir(), ".cache/pi-host-bench") },
    "no-peers": { type: "boolean" },
    "sdk-server": { type: "boolean" },
    // Given to the second run, which has no network to install from.
    installed: { type: "string" },
    only: { type: "string", multiple: true, default: PARTS },
  },
});
const rounds = wholeNumber("rounds", options.rounds);
if (options.only.some((part) => !PARTS.includes(part))) throw new Error(`--only takes ${PARTS.join(", ")}`);
// A server on the SDK starts so slowly that it hides an agent's own start.
const server = serverEntry(options["sdk-server"] ? "sdk" : "bare");

using folders = new DisposableStack();
const installed = options.installed ?? installPiHost(folders.use(new Scratch()).project);
const contenders = lineUp(installed, options["no-peers"] ? undefined : resolve(options.peers));
if (options.installed) {
  await compare();
} else if (canIsolate()) {
  process.exitCode = rerunIsolated(["--installed", installed]);
} else {
  console.error("`unshare` does not work here, so only their settings keep the peers off the network.");
  await compare();
}

async function compare(): Promise<void> {
  printMachine();
  const { long, short, overhead } = contenders;
  const measures: Measure[] = [];
  if (options.only.includes("long")) measures.push(...reportLongBills(await inTurn(long, measureLongBill)));
  if (options.only.includes("short")) measures.push(...reportShortBills(await inTurn(short, measureShortBill)));
  if (options.only.includes("overhead")) measures.push(...reportOverhead(await measureOverhead(overhead)));
  printTargets(measures);
}

async function inTurn<Result>(
  all: readonly Contender[],
  measure: (contender: Contender) => Promise<Result>,
): Promise<Results<Result>> {
  const results = new Map<Contender, Result>();
  for (const contender of all) {
    console.error(`${Math.round(performance.now() / 1000)} s: ${contender.name}`);
    const result = await measure(contender).catch((cause: unknown) => {
      throw new Error(`${contender.name} did not do the work`, { cause });
    });
    results.set(contender, result);
  }
  return results;
}

async function measureOverhead(all: readonly Contender[]): Promise<Results<Sample[]>> {
  using model = await InstantModel.start();
  const homes = new Map(all.flatMap((each) => (each.role === "cold" ? [] : [[each, folders.use(new Scratch())]])));
  const round = (isWarmUp: boolean): Promise<Results<Sample>> =>
    inTurn(all, (contender) => {
      const launch = contender.prepare(homes.get(contender) ?? folders.use(new Scratch()), model.url);
      return measureRound(launch, model, server, isWarmUp ? { turns: 1, sessions: 2 } : undefined);
    });
  // It fills the caches that each agent keeps between runs.
  await round(true);
  const samples = new Map(all.map((contender) => [contender, [] as Sample[]]));
  for (let done = 0; done < rounds; done++) {
    for (const [contender, sample] of await round(false)) samples.get(contender)?.push(sample);
  }
  return samples;
}
