import { COMMAND, spawnCommand } from "../support/index.ts";

const quoted = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

/** Starts the command on a real pseudo-terminal, through script(1). All its output arrives on stdout. */
export function spawnInTerminal(scratch, args: string[]) {
  const line = `stty cols 120 rows 40; exec ${[process.execPath, COMMAND, ...args].map(quoted).join(" ")}`;
  const options = process.platform === "linux" ? ["-qec", line, "/dev/null"] : ["-q", "/dev/null", "sh", "-c", line];
  const { child, stdout, finished } = spawnCommand(scratch, options, { command: ["script"], env: { TERM: "xterm" } });
  return {
    finished,
    async answer(question: string, keys: string) {
      await stdout.waitFor(question);
      child.stdin.write(keys);
    },
  };
}
