// pnpm soak: input past the limits, then many sessions with faults. It exits with 1 when anything gives way.
import { parseArgs } from "node:util";
import { printMachine, wholeNumber } from "../rig/figures.ts";
import { InstantModel } from "../rig/model.ts";
import { churn } from "./churn.ts";
import { exceedLimits } from "./limits.ts";

/** Past this heap, V8 ends the agent. */
const NODE_OPTIONS = ["--max-old-space-size=256"];

const { values: options } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    cycles: { type: "string", default: "1000" },
    minutes: { type: "string", default: "15" },
    only: { type: "string" },
  },
});
const seed = wholeNumber("seed", options.seed);
const cycles = wholeNumber("cycles", options.cycles);
const deadline = AbortSignal.timeout(wholeNumber("minutes", options.minutes) * 60_000);
if (![undefined, "limits", "cycles"].includes(options.only)) throw new Error("--only takes limits or cycles");

printMachine();
using model = await InstantModel.start();
if (options.only !== "cycles") await exceedLimits(model, NODE_OPTIONS, deadline);
if (options.only !== "limits") await churn(model, { seed, cycles, nodeOptions: NODE_OPTIONS, deadline });
console.log("Passed.");
