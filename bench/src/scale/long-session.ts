import assert from "node:assert/strict";
import { randomBytes, randomUUID } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { figure, MB, printTable, timed } from "../rig/figures.ts";
import { InstantModel } from "../rig/model.ts";
import { startPiHost } from "../rig/pi-host.ts";
import { Scratch } from "../rig/scratch.ts";
import { Session, type Workplace } from "../rig/session.ts";

const READS = [200, 2_000] as const;
const CALLS_PER_PROMPT = 20;
const EDITS = 200;
/** A usual model's, so that the conversation is compacted as a real one is. */
const OPTIONS = { contextWindow: 200_000 };

/** Lines of 60 bytes that do not compress well. */
const linesOf = (bytes: number): string[] =>
  Array.from({ length: Math.round(bytes / 60) }, (_, line) =>
    `<${line}> ${randomBytes(45).toString("base64")}`.slice(0, 59),
  );

/** One prompt in which the model makes these calls, one a turn. */
async function runCalls({ model }: Workplace, session: Session, name: string, inputs: object[]): Promise<void> {
  model.script = ({ tools }) => {
    if (!tools?.length) return undefined;
    const input = inputs.shift();
    return input ? { call: { id: randomUUID(), name, input } } : { chunks: ["Done."] };
  };
  assert.equal((await session.prompt("Go on")).stopReason, "end_turn");
  assert.equal(inputs.length, 0);
}

/** By label, each with its unit. */
type Costs = Record<string, readonly [number, "ms" | "MB"]>;

/** What it costs a new process to open the stored session and do `work`. */
async function reopen(scratch: Scratch, model: InstantModel, id: string, how: "load" | "resume", command?: string) {
  await using place = await startPiHost(scratch, model, OPTIONS);
  const session = new Session(place, id);
  const time = await timed(() => session.reopen(how, []));
  if (command) assert.match((await session.prompt(command)).text, /Saved/);
  return { time, peak: (await place.agent.vitals()).peakResidentBytes / MB };
}

async function costsAfter(reads: number): Promise<Costs> {
  using scratch = new Scratch();
  using model = await InstantModel.start();
  scratch.write("project/a.txt", linesOf(36_000).join("\n"));
  await using place = await startPiHost(scratch, model, OPTIONS);
  const session = await Session.open(place, []);
  for (let done = 0; done < reads; done += CALLS_PER_PROMPT) {
    await runCalls(place, session, "read", Array(CALLS_PER_PROMPT).fill({ path: "a.txt" }));
  }
  // Before `vitals`, which collects the garbage.
  const resident = place.agent.processes[0]?.residentBytes ?? Number.NaN;
  const { heapBytes } = await place.agent.vitals();
  await session.close();
  const log = statSync(join(scratch.home, ".pi-host/sessions", `${session.id}.jsonl`)).size;
  assert.ok(log > reads * 36_000, "The reads are not in the log");

  const resumed = await reopen(scratch, model, session.id, "resume");
  return {
    "The log": [log / MB, "MB"],
    "Resident memory": [resident / MB, "MB"],
    "Live heap": [heapBytes / MB, "MB"],
    "Resume in a new process": [resumed.time, "ms"],
    "Peak memory of a resume": [resumed.peak, "MB"],
    "Peak memory of a replay": [(await reopen(scratch, model, session.id, "load")).peak, "MB"],
    "Peak memory of an export": [(await reopen(scratch, model, session.id, "resume", "/export")).peak, "MB"],
  };
}

/** What a session holds in memory after 200 reads and after 2,000. */
export async function printMemoryCosts(): Promise<void> {
  const [few, many] = [await costsAfter(READS[0]), await costsAfter(READS[1])];
  const rows = Object.entries(few).map(([label, [value, unit]]) => {
    const later = many[label]?.[0] ?? Number.NaN;
    return [label, figure(value, unit), figure(later, unit), `${(later / value).toFixed(2)} ×`];
  });
  printTable(["Reads of 36 KB", ...READS.map((count) => count.toLocaleString("en")), "Growth"], rows);
}

/** The blocks that a folder takes, as `du` counts them. */
function diskUse(folder: string): number {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.reduce(
    (sum, name) => sum + (statSync(join(folder, name), { throwIfNoEntry: false })?.blocks ?? 0) * 512,
    0,
  );
}

/** What 200 one-line changes of a 59 KB file leave in the home folder, each in a prompt of its own. */
export async function printDiskCosts(): Promise<void> {
  const inputs = {
    edit: (line: number) => ({ path: "a.txt", edits: [{ oldText: `<${line}>`, newText: `[${line}]` }] }),
    bash: (line: number) => ({ command: `sed 's/<${line}>/[${line}]/' a.txt > b.txt && mv b.txt a.txt` }),
  };
  const rows: string[][] = [];
  for (const [tool, inputFor] of Object.entries(inputs)) {
    using scratch = new Scratch();
    using model = await InstantModel.start();
    const path = scratch.write("project/a.txt", linesOf(59_000).join("\n"));
    await using place = await startPiHost(scratch, model, OPTIONS);
    const session = await Session.open(place, []);
    for (let edit = 0; edit < EDITS; edit++) await runCalls(place, session, tool, [inputFor(edit * 4)]);
    assert.equal(readFileSync(path, "utf8").match(/\[\d+\]/g)?.length, EDITS);
    const parts = ["sessions", "data/builtin-undo", ""].map((part) => diskUse(join(scratch.home, ".pi-host", part)));
    rows.push([`By \`${tool}\``, ...parts.map((bytes) => figure(bytes / MB, "MB"))]);
  }
  printTable([`${EDITS} one-line changes of a 59 KB file`, "The session", "Undo", "The whole home folder"], rows);
}
