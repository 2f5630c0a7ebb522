import { hasFlag } from "@pi-host/support/arguments";
import { EXIT, UsageError } from "./exit-codes.ts";
import { HELP } from "./help.ts";
import { INSTALLATION } from "./installation.ts";
import { exitWhenWritten, reserveExit } from "./process/exit.ts";
import { compiledWhole } from "./process/tune.ts";
import { tell } from "./terminal/text.ts";

type Command = (args: string[]) => Promise<number>;

/** The ACP server, and in one file with it all that a session starts with. */
const loadStart = () => compiledWhole(() => import("./acp/serve.ts"));

/** Beyond that, each command loads only its own code. */
const COMMANDS: Readonly<Record<string, Command>> = {
  acp: async (args) => (await import("./acp/serve.ts")).serve(args),
  run: async (args) => (await import("./run/run.ts")).run(args),
  sessions: async (args) => (await import("./inspect/sessions.ts")).listSessions(args),
  models: async (args) => (await import("./inspect/models.ts")).listModels(args),
  doctor: async (args) => (await import("./inspect/doctor.ts")).doctor(args),
  login: async (args) => (await import("./login/login.ts")).login(args),
  logout: async (args) => (await import("./login/logout.ts")).logout(args),
};

/** The commands that have help of their own. */
const KIT_COMMANDS: Readonly<Record<string, Command>> = {
  ext: async (args) => (await import("@pi-host/kit")).runExtCommand(args).then(() => EXIT.ok),
  api: async (args) => (await import("@pi-host/kit")).runApiCommand(args, INSTALLATION).then(() => EXIT.ok),
};

/** Runs a command line and ends the process. */
export async function main(argv: string[]): Promise<void> {
  reserveExit();
  // Stands if the event loop runs dry before the command has ended.
  process.exitCode = EXIT.failed;
  const streams = [process.stdout, process.stderr];
  // A reader that has gone is no reason to skip the cleanups.
  for (const stream of streams) stream.on("error", () => {});
  const code = await dispatch(argv).catch((error: unknown) => {
    tell(`pi-host: ${error instanceof Error ? error.message : error}`);
    if (!(error instanceof UsageError)) return EXIT.failed;
    tell("Run pi-host --help for the commands and their options.");
    return EXIT.usage;
  });
  await exitWhenWritten(code, streams);
}

async function dispatch(argv: string[]): Promise<number> {
  const [first = "", ...rest] = argv;
  if (Object.hasOwn(KIT_COMMANDS, first)) return start(KIT_COMMANDS, first, rest);

  if (first === "help" || hasFlag(argv, "--help", "-h")) return print(HELP);
  if (hasFlag(argv, "--version") || first === "-v") return print(`${INSTALLATION.version}\n`);
  // An editor appends this to whatever command line it has for the agent.
  if (hasFlag(argv, "--terminal-login")) return start(COMMANDS, "login", []);
  if (first && !first.startsWith("-")) return start(COMMANDS, first, rest);
  if (!process.stdin.isTTY) return start(COMMANDS, "acp", argv);
  if (!process.stdout.isTTY || process.env.TERM === "dumb") return print(HELP);
  await loadStart();
  return (await import("./chat/chat.ts")).chat(argv);
}

async function start(commands: Readonly<Record<string, Command>>, name: string, args: string[]): Promise<number> {
  const command = Object.hasOwn(commands, name) && commands[name];
  if (!command) throw new UsageError(`Unknown command '${name}'`);
  await loadStart();
  return command(args);
}

function print(text: string): number {
  process.stdout.write(text);
  return EXIT.ok;
}
