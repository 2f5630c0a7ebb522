import assert from "node:assert/strict";
import { join } from "node:path";
import { figure, median, printTable, timed } from "../rig/figures.ts";
import { InstantModel } from "../rig/model.ts";
import { startPiHost } from "../rig/pi-host.ts";
import { REPOSITORY } from "../rig/programs.ts";
import { Scratch } from "../rig/scratch.ts";
import { Session } from "../rig/session.ts";
import { FILES, runInProject, writeLargeProject } from "./large-project.ts";

const PROMPTS = 15;
const LABELS = ["Start, up to an open session", "A prompt with no command", "The first command", "A later command"];

/** The times of `LABELS`, in one process. */
async function measure(scratch: Scratch, isConfined: boolean): Promise<number[]> {
  using model = await InstantModel.start();
  scratch.write("home/.pi-host/settings.json", {
    mode: "accept-edits",
    permissions: { allow: ["Bash"] },
    // Its snapshots would be most of both times.
    extensions: { "builtin-undo": { enabled: false } },
    extensionPaths: isConfined ? [join(REPOSITORY, "packages/pi-confine")] : [],
  });
  const startedAt = performance.now();
  await using place = await startPiHost(scratch, model);
  const session = await Session.open(place, []);
  const start = performance.now() - startedAt;

  async function repeated(work: () => Promise<unknown>): Promise<number> {
    const times: number[] = [];
    for (let round = 0; round < PROMPTS; round++) times.push(await timed(work));
    return median(times);
  }
  async function runCommand(): Promise<void> {
    const { text } = await session.prompt({
      tool: "bash",
      input: { command: "echo in=$SANDBOX_RUNTIME." },
      repeats: 400,
    });
    assert.ok(text.includes(isConfined ? "in=1." : "in=."), text);
  }
  const idle = await repeated(() => session.prompt({ tool: "read", input: { path: ".gitignore" } }));
  return [start, idle, await timed(runCommand), await repeated(runCommand)];
}

async function rowsOf(title: string, scratch: Scratch, rounds: number): Promise<string[][]> {
  scratch.write("project/.gitignore", ".env\n");
  scratch.write("project/.env", "KEY=1\n");
  await runInProject(scratch, "git", ["init", "--quiet"]);
  const samples: number[][][] = [];
  for (let round = 0; round < rounds; round++)
    samples.push([await measure(scratch, false), await measure(scratch, true)]);
  return LABELS.map((label, row) => {
    const [plain = 0, confined = 0] = [0, 1].map((side) =>
      median(samples.map((pair) => pair[side]?.[row] ?? Number.NaN)),
    );
    const costs = [plain, confined, confined - plain].map((value) => figure(value, "ms"));
    return [row === 0 ? title : "", label, ...costs, figure(confined / plain, "×")];
  });
}

/** What pi-confine adds to a session that runs no command, and to each command. */
export async function printConfineCosts(rounds: number): Promise<void> {
  using small = new Scratch();
  using large = new Scratch();
  await writeLargeProject(large);
  const rows = [
    ...(await rowsOf("2 files", small, rounds)),
    ...(await rowsOf(`${FILES.toLocaleString("en")} files`, large, rounds)),
  ];
  printTable(["Project", "Cost", "Without pi-confine", "With it", "Added", "Ratio"], rows);
}
