import type { CommandContext } from "./terminal.ts";

/** Runs `pi-host ext`, given the words after `ext`. Resolves to the exit code. */
export async function runExtCommand(argv: string[], _context: CommandContext): Promise<number> {
  return (await import("./ext/command.ts")).run(argv);
}

/** Runs `pi-host api`, given the words after `api`. Resolves to the exit code, for `serve` once the server has stopped. */
export async function runApiCommand(argv: string[], context: CommandContext): Promise<number> {
  return (await import("./api/command.ts")).run(argv, context);
}
