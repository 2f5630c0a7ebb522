// What is known of common programs. These lists make a rule stricter or an offer narrower; none confines a program.

export const names = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** A program's name without its folder, and without what Windows adds. */
export function programOf(word: string): string {
  return word.replace(/^.*[/\\]|\.(?:exe|cmd|bat)$/gi, "").toLowerCase();
}

/** They run shell code that an argument or their input holds. */
export const SHELLS: ReadonlySet<string> = names("sh bash dash zsh ksh ash fish eval trap alias su ssh watch flock");

/** They run the command that some of their arguments spell. */
export const WRAPPERS: ReadonlySet<string> = names(`
  env sudo doas command builtin exec time timeout nice nohup setsid stdbuf ionice chrt taskset caffeinate busybox
  xargs parallel find fd watch flock strace ltrace unshare chroot npx pnpx bunx uvx cross-env dotenv direnv mise`);

/** A file, a folder or a container stands before the command that these run. */
export const NAMES_A_PLACE: ReadonlySet<string> = names("flock chroot direnv mise docker podman kubectl");

/** Subcommands after which a command follows, as in `uv run` and `bundle exec`. */
export const RUNNING_SUBCOMMANDS: ReadonlySet<string> = names("run exec dlx x foreach");

const INTERPRETER = /^(?:source|\.|(?:python|pypy|node|deno|bun|tsx|ts-node|ruby|perl|php|lua|pwsh|powershell)[\d.]*)$/;
const CLIENTS = names("cmd osascript rscript psql mysql sqlite3 redis-cli mongosh");

/** Whether what the program does may come from its input. */
export function runsItsInput(program: string): boolean {
  return SHELLS.has(program) || WRAPPERS.has(program) || CLIENTS.has(program) || INTERPRETER.test(program);
}

/** The shell evaluates the subscript of a name that these are given, and with it any substitution there. */
export const TAKES_VARIABLE_NAMES: ReadonlySet<string> = names(
  "declare typeset local export readonly unset read mapfile readarray getopts wait",
);

/** Variables that a command may set without a rule that names them, since none changes which code runs. */
export const HARMLESS_VARIABLES: ReadonlySet<string> = names(`
  CI NODE_ENV NO_COLOR FORCE_COLOR TERM COLUMNS LANG LC_ALL TZ RUST_BACKTRACE RUST_LOG
  PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE CGO_ENABLED GOOS GOARCH`);

/** Options with which a program that only looks runs another, or writes. A star does not cover them. */
export const ESCAPING_OPTIONS: ReadonlyMap<string, readonly string[]> = new Map([
  ["git", ["--output", "--upload-pack", "--receive-pack", "--exec", "--open-files-in-pager", "-O"]],
  ["find", ["-exec", "-ok", "-delete", "-fprint", "-fls"]],
  ["rg", ["--pre", "--hostname-bin"]],
]);

/** Their arguments are text, not files. */
export const PRINTERS: ReadonlySet<string> = names("echo printf");

/** They change or remove every file that they name. */
export const WRITERS: ReadonlySet<string> = names(
  "rm rmdir unlink shred mv tee touch truncate mkdir chmod chown trash rimraf",
);

/** They write the last file that they name. */
export const COPIERS: ReadonlySet<string> = names("cp ln install rsync");

/** The options that name what a program writes. */
export const OUTPUT_OPTIONS: ReadonlyMap<string, readonly string[]> = new Map([
  ["cp", ["-t", "--target-directory"]],
  ["curl", ["-o", "--output"]],
  ["wget", ["-O", "--output-document", "-P"]],
  ["sort", ["-o", "--output"]],
  ["unzip", ["-d"]],
  ["dd", ["of"]],
]);

/** They do nothing, so they need no rule. */
export const IDLERS: ReadonlySet<string> = names("true false :");
