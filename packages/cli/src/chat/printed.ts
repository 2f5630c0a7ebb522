import { Console } from "node:console";
import { ProcessTerminal } from "@earendil-works/pi-tui";

/** A write with no text in it sets a mode of the terminal, or rings its bell. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for
const ONLY_SEQUENCES = /^(?:\x1b\[[0-?]*[ -/]*[@-~]|\x1b[\]P_][^\x07\x1b]*(?:\x07|\x1b\\)|\x07)+$/;

const writeOut = process.stdout.write.bind(process.stdout);

/** The terminal for the screen's own frames, which `divertPrinting` leaves alone. */
export class OwnTerminal extends ProcessTerminal {
  override write(data: string): void {
    writeOut(data);
  }
}

/** What an extension prints would be drawn over, so it goes to `show`. Returns what ends that. */
export function divertPrinting(show: (text: string) => void): () => void {
  const { stdout, stderr } = process;
  const before = { out: stdout.write, error: stderr.write, console: { ...console } };
  for (const stream of [stdout, stderr]) {
    stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      const text = Buffer.from(chunk).toString();
      if (stream === stdout && ONLY_SEQUENCES.test(text)) writeOut(text);
      else if (text.trim()) show(text.trimEnd());
      const done = rest.at(-1);
      if (typeof done === "function") queueMicrotask(() => done());
      return true;
    };
  }
  Object.assign(console, new Console({ stdout: stderr, stderr, colorMode: false }));
  return () => {
    stdout.write = before.out;
    stderr.write = before.error;
    Object.assign(console, before.console);
  };
}
