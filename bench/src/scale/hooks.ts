import assert from "node:assert/strict";
import { ExtensionHost } from "@pi-host/core";
import { AsyncSeriesHook } from "tapable";
import { figure, meanTime, median, printTable } from "../rig/figures.ts";

const CALLS = 20_000;
const HANDLERS = [0, 1, 10];

type Handler = () => void | Promise<void>;
type Call = () => Promise<unknown>;

/** Taps `count` handlers and gives the call of the hook. */
type Subject = (count: number, handler: Handler, isAsync: boolean) => Promise<Call>;

const tapable: Subject = async (count, handler, isAsync) => {
  const hook = new AsyncSeriesHook<[object]>(["event"]);
  for (let index = 0; index < count; index++) {
    if (isAsync) hook.tapPromise(`tap-${index}`, handler as () => Promise<void>);
    else hook.tap(`tap-${index}`, handler);
  }
  return () => hook.promise({ turnIndex: 0, timestamp: 0 });
};

const piHost: Subject = async (count, handler) => {
  const host = new ExtensionHost({ sessionId: "bench", cwd: process.cwd(), notify: ({ text }) => assert.fail(text) });
  for (let index = 0; index < count; index++) {
    await host.activate({ name: `extension-${index}`, activate: (pi) => void pi.on("turn_start", handler) });
  }
  const { signal } = new AbortController();
  return () => host.observe("turn_start", { turnIndex: 0, timestamp: 0 }, signal);
};

async function microseconds(subject: Subject, count: number, isAsync: boolean, rounds: number): Promise<number> {
  let heard = 0;
  const call = await subject(count, isAsync ? async () => void heard++ : () => void heard++, isAsync);
  const times: number[] = [];
  for (let round = 0; round <= rounds; round++) times.push(1000 * (await meanTime(CALLS, call)));
  assert.equal(heard, count * CALLS * (rounds + 1));
  // The first round lets the compiler settle.
  return median(times.slice(1));
}

export async function printHookCosts(rounds: number): Promise<void> {
  const rows: string[][] = [];
  for (const isAsync of [false, true]) {
    for (const [name, subject] of Object.entries({ tapable, "pi-host": piHost })) {
      const row = [`${name}, ${isAsync ? "async" : "plain"} handlers`];
      for (const count of HANDLERS) row.push(figure(await microseconds(subject, count, isAsync, rounds), "µs"));
      rows.push(row);
    }
  }
  printTable(["One hook call", ...HANDLERS.map((count) => `${count} handler${count === 1 ? "" : "s"}`)], rows);
}
