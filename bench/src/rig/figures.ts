import { cpus, loadavg, totalmem } from "node:os";

export const MB: number = 1_000_000;

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** The mean time of `work`, done `count` times in a row. */
export async function meanTime(count: number, work: () => Promise<unknown>): Promise<number> {
  const total = await timed(async () => {
    for (let done = 0; done < count; done++) await work();
  });
  return total / count;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** Three digits, which is more than a second run would repeat. */
export function figure(value: number, unit: string): string {
  return `${value.toLocaleString("en", { maximumSignificantDigits: 3 })} ${unit}`;
}

/** Prints Markdown, ready for the docs. */
export function printTable(head: readonly string[], rows: readonly (readonly string[])[]): void {
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  console.log(["", line(head), `|${"---|".repeat(head.length)}`, ...rows.map(line), ""].join("\n"));
}

export function printMachine(): void {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const machine = `${cpus().length} × ${cpus()[0]?.model}, ${memory}, ${process.platform} ${process.arch}`;
  console.log(`${machine}, Node ${process.versions.node}. Load at the start: ${loadavg()[0]?.toFixed(2)}.`);
}

export function wholeNumber(option: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`--${option} takes a whole number above 0, not "${text}"`);
  return Number(text);
}
