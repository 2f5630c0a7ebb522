import type { ShellCommand } from "../shell/parse-line.ts";
import { names, programOf } from "../shell/programs.ts";
import { quoteWord } from "./command-pattern.ts";

/** They only look. With any arguments they could also look outside the project, so a path there is named exactly. */
const READERS = names("ls cat head tail wc grep egrep rg diff cmp cut nl stat du jq realpath");

/** These are offered with any arguments: they print, or they check or format the project. */
const ANY_ARGUMENTS = names(`
  tr df pwd which basename dirname ps uname whoami echo printf test [ sleep mkdir
  pytest unittest jest vitest mocha ava rspec phpunit tsc tsgo vue-tsc eslint oxlint stylelint prettier
  mypy pyright flake8 pylint black isort rubocop shellcheck gofmt`);

/** These are offered with their subcommand. */
const HAS_SUBCOMMANDS = names(`
  git hg jj npm pnpm yarn bun deno cargo go dotnet swift mix make just mvn mvnw gradle gradlew rake
  pip pip3 uv poetry bundle composer ruff biome playwright next vite turbo`);

/** These act on things elsewhere, so only a subcommand that reads is offered. The number says how many words name one. */
const REMOTE: Readonly<Record<string, number>> = {
  ...{ gh: 2, glab: 2, aws: 2 },
  ...{ terraform: 1, helm: 1, kubectl: 1, docker: 1, podman: 1, brew: 1 },
};
const READING =
  /^(?:get|list|ls|describe|view|show|status|diff|checks|logs|ps|images|inspect|info|search|plan|validate|lint|build)(?!.*(?:secret|password|token|parameter|credential|object))(?:-|$)/;

/** Subcommands that are named together with the next word. */
const GROUPS = names(
  "stash remote worktree submodule compose container image volume network system pip mod tool state cache workspace",
);

/** Subcommands whose arguments decide what is run, lost or published, so only the exact command is offered. */
const RISKY = names(`
  run exec dlx x foreach eval install i add update upgrade create init clone config set api bisect filter
  push publish unpublish deploy apply release merge rebase reset restore checkout switch branch tag clean
  rm rmi remove delete destroy prune drop clear uninstall kill down cp mv sync`);

/** What starts a project's own copy of a program, with the options that pick the package or quiet the output. */
const RUNNER =
  /^(?:(?:npx|pnpx|bunx)(?: (?:-y|--yes|--no|--no-install))*|(?:npm|pnpm|yarn|bundle) exec(?: --)?|(?:uv|poetry|pipenv|pdm|hatch) run(?: --)?|\S*python[\d.]* -m) /;
const PACKAGE_OPTIONS = /^(?:npm|pnpm|yarn)((?: (?:-s|--silent|-r|--filter=\S+|(?:--filter|-F) \S+))+) /;

const countOf = (text: string): number => text.trim().split(" ").length;

/** How many of a command's first words say what it does, whatever follows. Nothing when only all of them do. */
function stemLength(words: readonly string[]): number | undefined {
  const [name = "", ...args] = words;
  const text = words.map((word) => word.replace(/\s|^$/g, "_")).join(" ");
  const after = (count: number, rest: readonly string[]): number | undefined => {
    const length = stemLength(rest);
    return length && count + length;
  };
  const options = PACKAGE_OPTIONS.exec(text)?.[1];
  if (options) return after(countOf(options), words.toSpliced(1, countOf(options)));
  const runner = RUNNER.exec(text)?.[0];
  if (runner) return after(countOf(runner), words.slice(countOf(runner)));

  const program = programOf(name);
  if (READERS.has(program)) return args.some((word) => /^(?:[/~]|\.\.)/.test(word)) ? undefined : 1;
  if (ANY_ARGUMENTS.has(program)) return 1;
  const isRemote = Object.hasOwn(REMOTE, program);
  if (!isRemote && !HAS_SUBCOMMANDS.has(program)) return undefined;
  const runsScript = /^(?:npm|pnpm|yarn|bun)$/.test(program) && args[0] === "run";
  const count = runsScript || GROUPS.has(args[0] ?? "") ? 2 : (REMOTE[program] ?? 1);
  const subcommand = args.slice(0, count);
  if (subcommand.length < count || !subcommand.every((word) => /^[a-z][\w:-]*$/.test(word))) return undefined;
  if (isRemote) return READING.test(subcommand.at(-1) ?? "") ? 1 + count : undefined;
  const parts = subcommand.slice(runsScript ? 1 : 0).flatMap((word) => word.split(/[:-]/));
  return `${program} ${args[0]}` === "git add" || !parts.some((part) => RISKY.has(part)) ? 1 + count : undefined;
}

/** The rule that "always" keeps for a command. */
export function commandRule({ variables, plain }: ShellCommand): string {
  const length = stemLength(plain.map(({ value }) => value));
  const spelled = [...variables, ...plain.slice(0, length)].map(({ value }) => quoteWord(value));
  return `Bash(${[...spelled, ...(length === undefined ? [] : ["*"])].join(" ")})`;
}
