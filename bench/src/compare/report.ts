import { figure, MB, median, printTable } from "../rig/figures.ts";
import type { Contender } from "./contenders.ts";
import { folderBytes } from "./install.ts";
import type { Ledger } from "./ledger.ts";
import type { LongBill } from "./long-bill.ts";
import { type Sample, SESSIONS, TURNS } from "./round.ts";

/** What was measured of each contender. */
export type Results<Result> = ReadonlyMap<Contender, Result>;

/** One figure of every contender, where less is better. */
export interface Measure {
  readonly label: string;
  readonly unit: string;
  readonly values: Results<number>;
  /** The most that pi-host may take, as a share of the best peer's. */
  readonly target?: number;
  /** A further condition of the target. */
  readonly also?: { readonly text: string; readonly isMet: boolean };
}

const OVERHEADS: readonly (Pick<Measure, "label" | "unit" | "target"> & { readonly key: keyof Sample })[] = [
  { label: "Process start to the end of a first prompt", key: "firstPromptMs", unit: "ms", target: 0.6 },
  { label: `One more turn, mean of ${TURNS}`, key: "turnMs", unit: "ms", target: 1 / 3 },
  { label: `A further session and its first prompt, mean of ${SESSIONS - 1}`, key: "furtherSessionMs", unit: "ms" },
  { label: "Memory after the first prompt", key: "firstMemoryMb", unit: "MB", target: 0.4 },
  { label: `Memory with ${SESSIONS} sessions`, key: "lastMemoryMb", unit: "MB", target: 0.4 },
];

const number = (value: number): string => figure(value, "").trim();

function mapResults<From, To>(results: Results<From>, convert: (result: From, of: Contender) => To): Results<To> {
  return new Map([...results].map(([contender, result]) => [contender, convert(result, contender)]));
}

function printRows<Result>(results: Results<Result>, columns: Record<string, (result: Result) => number>): void {
  printTable(
    ["Agent", ...Object.keys(columns)],
    [...results].map(([{ name }, result]) => [name, ...Object.values(columns).map((read) => number(read(result)))]),
  );
}

export function reportLongBills(results: Results<LongBill>): Measure[] {
  console.log("The long bill:");
  printRows(results, {
    Bill: ({ ledger }) => ledger.bill,
    Requests: ({ ledger }) => ledger.requests,
    Summaries: ({ summaries }) => summaries,
    "Largest request": ({ ledger }) => ledger.mostTokens,
    Read: ({ ledger }) => ledger.readTokens,
    Written: ({ ledger }) => ledger.writtenTokens,
    Output: ({ ledger }) => ledger.outputTokens,
  });
  const values = mapResults(results, ({ ledger }) => ledger.bill);
  return [{ label: "The bill of a long session with pauses", unit: "tokens", values, target: 0.7 }];
}

export function reportShortBills(results: Results<Ledger>): Measure[] {
  console.log("The short bill:");
  printRows(results, {
    Bill: (ledger) => ledger.bill,
    Requests: (ledger) => ledger.requests,
    Misses: (ledger) => ledger.misses,
    "First request": (ledger) => ledger.firstTokens,
    Read: (ledger) => ledger.readTokens,
    Written: (ledger) => ledger.writtenTokens,
    Output: (ledger) => ledger.outputTokens,
  });
  const values = mapResults(results, ({ bill }) => bill);
  const isMet = [...results].every(([{ role }, { misses }]) => role !== "pi-host" || misses === 0);
  const label = "The bill of a short session with 99 MCP tools";
  return [{ label, unit: "tokens", values, target: 0.9, also: { text: "no cache miss", isMet } }];
}

export function reportOverhead(results: Results<readonly Sample[]>): Measure[] {
  const medians = (key: keyof Sample): Results<number> =>
    mapResults(results, (samples) => median(samples.map((sample) => sample[key])));
  const sizes = mapResults(results, (_, { installed }) => (installed ? folderBytes(installed) / MB : 0));
  const measures: Measure[] = [
    ...OVERHEADS.map(({ key, ...about }) => ({ ...about, values: medians(key) })),
    { label: "Installed size", unit: "MB", values: sizes },
  ];
  console.log("Overhead:");
  printTable(
    ["Measure", ...[...results.keys()].map(({ name }) => name)],
    [
      ...measures.map(({ label, unit, values }) => [
        label,
        ...[...values.values()].map((value) => (value ? figure(value, unit) : "")),
      ]),
      ["Permission questions per call", ...[...medians("questionsPerCall").values()].map(number)],
    ],
  );
  return measures;
}

/** The worst of pi-host's set-ups against the best of the peers'. It is empty without peers. */
export function targetRows(measures: readonly Measure[]): string[][] {
  return measures.flatMap(({ label, unit, values, target, also }) => {
    const ranked = [...values].sort(([, a], [, b]) => a - b);
    const [, ours] = ranked.findLast(([{ role }]) => role === "pi-host") ?? [];
    const [peer, best] = ranked.find(([{ role }]) => role === "peer") ?? [];
    if (ours === undefined || best === undefined) return [];
    let verdict = "";
    if (target) {
      const isMet = ours / best <= target && (also?.isMet ?? true);
      verdict = `${target.toFixed(2)}${also ? ` and ${also.text}` : ""}: ${isMet ? "met" : "**missed**"}`;
    }
    const peerName = peer?.name.split(",")[0];
    return [[label, figure(ours, unit), `${figure(best, unit)} (${peerName})`, (ours / best).toFixed(2), verdict]];
  });
}

export function printTargets(measures: readonly Measure[]): void {
  const rows = targetRows(measures);
  if (rows.length === 0) return;
  console.log("Against the best peer:");
  printTable(["", "pi-host", "The best of the three", "Ratio", "Target"], rows);
}
