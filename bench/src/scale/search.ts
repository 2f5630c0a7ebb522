import assert from "node:assert/strict";
import { rgPath } from "@vscode/ripgrep";
import { figure, median, printTable, timed } from "../rig/figures.ts";
import { InstantModel } from "../rig/model.ts";
import { startPiHost } from "../rig/pi-host.ts";
import { Scratch } from "../rig/scratch.ts";
import { Session } from "../rig/session.ts";
import { FILES, runInProject, writeLargeProject } from "./large-project.ts";

/** A tool with its pattern, the same search for `rg`, and what both must find. */
const SEARCHES = [
  ["grep", "id29999", ["-n"], "f29999.ts:81"],
  ["grep", "(?i).*ID2999\\d.*", ["-n"], "f29999.ts:81"],
  ["grep", "(?<=// )id29999", ["-n", "--pcre2"], "f29999.ts:81"],
  ["grep", "compute\\(7,", ["-n"], "f0.ts:8"],
  ["find", "f2999?.ts", ["--files", "--glob"], "f29999.ts"],
  ["find", "*.ts", ["--files", "--glob"], "f0.ts"],
] as const;

/** Our `grep` writes a file's name once, above its lines. */
const inOurForm = (expected: string): RegExp => new RegExp(expected.replace(/:(\d+)$/, "\n(?:.+\n)*$1:"));

/** A whole prompt with one search, less a prompt with a call that does next to nothing, beside `rg` itself. */
export async function printSearchCosts(rounds: number): Promise<void> {
  using scratch = new Scratch();
  using model = await InstantModel.start();
  await writeLargeProject(scratch);
  await using place = await startPiHost(scratch, model);
  const session = await Session.open(place, []);

  const rows: string[][] = [];
  for (const [tool, pattern, flags, expected] of SEARCHES) {
    const ours = async (): Promise<void> =>
      assert.match((await session.prompt({ tool, input: { pattern } })).text, inOurForm(expected));
    const theirs = async (): Promise<void> =>
      assert.ok(
        (await runInProject(scratch, rgPath, ["--hidden", "--glob=!.git", ...flags, pattern, "."])).includes(expected),
      );
    await ours();
    const samples: { ours: number; theirs: number }[] = [];
    for (let round = 0; round < rounds * 3; round++) {
      const turn = await timed(() => session.prompt({ tool: "ls", input: { path: ".git/refs" } }));
      samples.push({ ours: (await timed(ours)) - turn, theirs: await timed(theirs) });
    }
    const times = [median(samples.map((each) => each.ours)), median(samples.map((each) => each.theirs))];
    const ratio = median(samples.map((each) => each.ours / each.theirs));
    rows.push([`${tool} \`${pattern}\``, ...times.map((time) => figure(time, "ms")), figure(ratio, "×")]);
  }
  printTable([`A search of ${FILES.toLocaleString("en")} files`, "pi-host", "rg", "Ratio"], rows);
}
