import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { figure, median, printTable } from "../rig/figures.ts";
import { InstantModel } from "../rig/model.ts";
import { builtCommand } from "../rig/pi-host.ts";
import { Scratch } from "../rig/scratch.ts";
import { recordSession, storeCopy } from "./stored.ts";

const MESSAGES = 2_000;
const KEYS = 100;
/** A quick typist's, and longer than a frame. */
const KEY_GAP_MS = 40;
const WAIT_MS = 120_000;

/** The command on a pseudo-terminal, through util-linux's script(1). */
class Terminal implements AsyncDisposable {
  readonly #child: ChildProcessWithoutNullStreams;
  #output = "";

  constructor(scratch: Scratch, args: string) {
    const line = `stty cols 120 rows 40; exec "$NODE" "$ENTRY" ${args}`;
    const env = { ...scratch.env, TERM: "xterm-256color", NODE: process.execPath, ENTRY: builtCommand() };
    this.#child = spawn("script", ["-qec", line, "/dev/null"], { cwd: scratch.project, env });
    this.#child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
      this.#output += chunk;
    });
  }

  /** Types, and resolves once `wanted` has been written since. */
  async type(keys: string, wanted: string): Promise<void> {
    this.#output = "";
    this.#child.stdin.write(keys);
    const signal = AbortSignal.timeout(WAIT_MS);
    while (!this.#output.includes(wanted)) await once(this.#child.stdout, "data", { signal });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.#child.exitCode !== null) return;
    this.#child.stdin.write("\x03\x03\x03");
    await once(this.#child, "exit");
  }
}

const MODEL = "--model bench/instant";

async function startMs(scratch: Scratch, isConversation: boolean): Promise<number> {
  const startedAt = performance.now();
  await using terminal = new Terminal(scratch, isConversation ? MODEL : `run ${MODEL} /session`);
  if (isConversation) {
    // Before that, the terminal would echo the key by itself.
    await terminal.type("", "───");
    await terminal.type("§", "§");
  } else await terminal.type("", "Session");
  return performance.now() - startedAt;
}

async function echoMs(scratch: Scratch, args: string): Promise<number> {
  await using terminal = new Terminal(scratch, `${MODEL} ${args}`);
  await terminal.type("", "bench/instant");
  const samples: number[] = [];
  for (let key = 0; key < KEYS; key++) {
    await delay(KEY_GAP_MS);
    const startedAt = performance.now();
    await terminal.type("§", "§");
    samples.push(performance.now() - startedAt);
  }
  return median(samples);
}

export async function printTerminalCosts(rounds: number): Promise<void> {
  using scratch = new Scratch();
  using model = await InstantModel.start();
  const specimen = await recordSession(scratch, model);
  const messages = specimen.entries.filter((line) => JSON.parse(line).type === "message").length;
  const id = crypto.randomUUID();
  storeCopy(scratch, specimen, (MESSAGES / messages) * specimen.entries.length, id);

  const samples: number[][] = [];
  for (let round = 0; round < rounds; round++) {
    const starts = [await startMs(scratch, true), await startMs(scratch, false)];
    samples.push([...starts, await echoMs(scratch, `--session ${id}`), await echoMs(scratch, "")]);
  }
  const rowOf = (label: string, baseline: string, column: number, target: number): string[] => {
    const [ours = 0, theirs = 0] = [column, column + 1].map((at) => median(samples.map((each) => each[at] ?? 0)));
    const ratio = ours / theirs;
    const verdict = `${target}: ${ratio <= target ? "met" : "missed"}`;
    return [label, figure(ours, "ms"), `${figure(theirs, "ms")} (${baseline})`, ratio.toFixed(2), verdict];
  };
  printTable(
    ["A conversation", "Time", "Against", "Ratio", "Target"],
    [
      rowOf("From the start to a key's echo", "`pi-host run /session` to its answer", 0, 1.5),
      rowOf(`A key's echo after ${MESSAGES.toLocaleString("en")} messages`, "an empty session", 2, 2),
    ],
  );
}
