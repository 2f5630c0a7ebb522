import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { figure, MB, median, printTable, timed } from "../rig/figures.ts";
import { InstantModel } from "../rig/model.ts";
import { startPiHost } from "../rig/pi-host.ts";
import { Scratch } from "../rig/scratch.ts";
import { Session } from "../rig/session.ts";
import { FILES, runInProject, writeLargeProject } from "./large-project.ts";

const CHANGED = "p0/d0/f0.ts";
const COMMAND = { tool: "bash", input: { command: `echo '// more' >> ${CHANGED}` } };

/** Takes back a command that has overwritten every file, in a new process, whose peak of memory is then the undo's. */
async function restoreCosts(files: number, fileBytes: number): Promise<string[]> {
  using scratch = new Scratch();
  using model = await InstantModel.start();
  const content = randomBytes(fileBytes / 2).toString("hex");
  const paths = Array.from({ length: files }, (_, n) => join(scratch.project, `f${n}`));
  for (const path of paths) writeFileSync(path, content);
  const command = "for f in f*; do tr a-f A-F < $f > new && mv new $f; done";
  const change = async (): Promise<string> => {
    await using place = await startPiHost(scratch, model);
    const session = await Session.open(place, []);
    await session.prompt({
      tool: "bash",
      input: { command: fileBytes > MB ? command : "for f in f*; do echo new > $f; done" },
    });
    return session.id;
  };
  const id = await change();
  assert.notEqual(readFileSync(paths[0] ?? "", "utf8"), content);

  await using place = await startPiHost(scratch, model);
  const session = new Session(place, id);
  await session.reopen("resume", []);
  const before = await place.agent.vitals();
  const time = await timed(() => session.prompt("/undo --yes"));
  const grown = (await place.agent.vitals()).peakResidentBytes - before.peakResidentBytes;
  for (const path of paths) assert.equal(readFileSync(path, "utf8"), content);
  return [
    `${files.toLocaleString("en")} files, ${figure((files * fileBytes) / MB, "MB")}`,
    figure(time, "ms"),
    figure(grown / MB, "MB"),
  ];
}

/** A command has a snapshot before it and one after, so one costs half of what undo adds to its prompt. */
export async function printUndoCosts(rounds: number): Promise<void> {
  using scratch = new Scratch();
  using bare = new Scratch();
  using model = await InstantModel.start();
  await writeLargeProject(scratch);
  const git = (...args: string[]): Promise<string> =>
    runInProject(scratch, "git", [
      "-c",
      "user.name=bench",
      "-c",
      "user.email=bench@localhost",
      "-c",
      "gc.auto=0",
      ...args,
    ]);
  await git("add", "--all");
  await git("commit", "--quiet", "--message", "All");
  bare.write("home/.pi-host/settings.json", { extensions: { "builtin-undo": { enabled: false } } });
  await using withoutUndo = await startPiHost(bare, model);
  const plain = await Session.open({ ...withoutUndo, cwd: scratch.project }, []);
  await plain.prompt(COMMAND);

  const firstCommand = async (): Promise<number> => {
    await using place = await startPiHost(scratch, model);
    const session = await Session.open(place, []);
    await session.prompt({ tool: "ls", input: {} });
    return await timed(() => session.prompt(COMMAND));
  };
  const [firstEver, firstOfProcess] = [await firstCommand(), await firstCommand()];

  await using place = await startPiHost(scratch, model);
  const session = await Session.open(place, []);
  await session.prompt(COMMAND);
  const samples: { snapshot: number; status: number }[] = [];
  for (let round = 0; round < rounds * 3; round++) {
    const without = await timed(() => plain.prompt(COMMAND));
    const snapshot = ((await timed(() => session.prompt(COMMAND))) - without) / 2;
    samples.push({ snapshot, status: await timed(() => git("status", "--porcelain")) });
  }
  const text = (): string => readFileSync(join(scratch.project, CHANGED), "utf8");
  const before = text();
  const undo = await timed(() => session.prompt("/undo --yes"));
  assert.equal(`${text()}// more\n`, before);
  const heap = (await place.agent.vitals()).heapBytes - (await withoutUndo.agent.vitals()).heapBytes;

  printTable(
    [`Undo on ${FILES.toLocaleString("en")} files`, "Cost"],
    [
      ["The project's first command, which copies it", figure(firstEver, "ms")],
      ["The first command of a later process", figure(firstOfProcess, "ms")],
      ["A later snapshot", figure(median(samples.map(({ snapshot }) => snapshot)), "ms")],
      ["`git status`", figure(median(samples.map(({ status }) => status)), "ms")],
      [
        "A later snapshot, against `git status`",
        figure(median(samples.map(({ snapshot, status }) => snapshot / status)), "×"),
      ],
      ["`/undo`", figure(undo, "ms")],
      ["Live heap", figure(heap / MB, "MB")],
    ],
  );
  const restores = [
    await restoreCosts(5_000, 4_000),
    await restoreCosts(20, 9_000_000),
    await restoreCosts(80, 9_000_000),
  ];
  printTable(["`/undo` of", "Time", "Growth of the peak of memory"], restores);
}
