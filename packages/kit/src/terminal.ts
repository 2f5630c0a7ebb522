/** What the kit knows of the command that it is part of. */
export interface CommandContext {
  /** The script that Node runs. */
  readonly commandPath: string;
  /** The folder of the command's package.json. */
  readonly hostPackageDir: string;
  readonly version: string;
}

/** Names and messages come from packages, so a control character in them is shown and not obeyed. */
function printable(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, "\uFFFD");
}

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function warn(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** One word for a POSIX shell. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Runs `work` with a signal that Ctrl-C or SIGTERM aborts, so that it can tidy up. */
export async function interruptible<Value>(work: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
  const controller = new AbortController();
  const abort = (): void => controller.abort(new Error("Interrupted"));
  // Not `once`: the library that writes the store's index ends the process on a signal for which it finds no other listener.
  process.on("SIGINT", abort).on("SIGTERM", abort);
  try {
    return await work(controller.signal);
  } finally {
    process.off("SIGINT", abort).off("SIGTERM", abort);
  }
}

export async function userAgrees(question: string): Promise<boolean> {
  const { confirm } = await import("@clack/prompts");
  return (await confirm({ message: printable(question), initialValue: false })) === true;
}
