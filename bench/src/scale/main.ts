// pnpm bench:scale: each cost at its usual size and at ten times that.
import { parseArgs } from "node:util";
import { figure, median, printMachine, printTable, wholeNumber } from "../rig/figures.ts";
import { InstantModel } from "../rig/model.ts";
import { Scratch } from "../rig/scratch.ts";
import { CASES, type Case, type Costs } from "./cases.ts";
import { printChildCosts } from "./children.ts";
import { printConfineCosts } from "./confine.ts";
import { printHookCosts } from "./hooks.ts";
import { printDiskCosts, printMemoryCosts } from "./long-session.ts";
import { printRuleCosts } from "./rules.ts";
import { printSandboxCosts } from "./sandbox.ts";
import { printSearchCosts } from "./search.ts";
import { printTerminalCosts } from "./terminal.ts";
import { printUndoCosts } from "./undo.ts";

const FACTOR = 10;
/** Growth past this is more than noise on top of the factor. */
const BENT = 12;

const { values: options } = parseArgs({
  options: { rounds: { type: "string", default: "3" }, only: { type: "string", default: "" } },
});
const rounds = wholeNumber("rounds", options.rounds);
const names = [
  ...CASES.map(({ name }) => name),
  "memory",
  "disk",
  "undo",
  "subagents",
  "hooks",
  "sandbox",
  "search",
  "rules",
  "confine",
  "terminal",
];
const isWanted = (name: string): boolean => name.includes(options.only);
if (!names.some(isWanted)) throw new Error(`--only takes part of a name: ${names.join(", ")}`);

async function measure(subject: Case, size: number): Promise<Costs> {
  using scratch = new Scratch();
  using model = await InstantModel.start();
  return await subject.measure(size, scratch, model);
}

async function rowsOf(subject: Case): Promise<string[][]> {
  const sizes = [subject.usualSize, subject.usualSize * FACTOR] as const;
  const title = `${sizes.map((size) => size.toLocaleString("en")).join(" and ")} ${subject.name}`;
  console.error(title);
  const samples: Costs[][] = [];
  for (let round = 0; round < rounds; round++)
    samples.push([await measure(subject, sizes[0]), await measure(subject, sizes[1])]);
  return Object.entries(samples[0]?.[0] ?? {}).map(([label, [, unit]], row) => {
    const medianAt = (size: number): number => median(samples.map((pair) => pair[size]?.[label]?.[0] ?? Number.NaN));
    const growth = medianAt(1) / medianAt(0);
    const verdict = `${growth.toFixed(1)} ×${growth > BENT ? ", bends" : ""}`;
    return [row === 0 ? title : "", label, figure(medianAt(0), unit), figure(medianAt(1), unit), verdict];
  });
}

printMachine();
const rows: string[][] = [];
for (const subject of CASES.filter(({ name }) => isWanted(name))) rows.push(...(await rowsOf(subject)));
if (rows.length > 0) printTable(["Size", "Cost", "Usual", "Ten times", "Growth"], rows);
if (isWanted("memory")) await printMemoryCosts();
if (isWanted("disk")) await printDiskCosts();
if (isWanted("undo")) await printUndoCosts(rounds);
if (isWanted("subagents")) await printChildCosts(rounds);
if (isWanted("hooks")) await printHookCosts(rounds);
if (isWanted("sandbox")) await printSandboxCosts();
if (isWanted("search")) await printSearchCosts(rounds);
if (isWanted("rules")) await printRuleCosts();
if (isWanted("terminal")) await printTerminalCosts(rounds);
if (isWanted("confine")) await printConfineCosts(rounds);
