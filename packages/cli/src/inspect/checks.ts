import { existsSync, statSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { findRipgrep, findShell } from "@pi-host/builtins/programs";
import { type ExtensionAPI, type ExtensionInfo, errorMessage, type Notice, oneLine } from "@pi-host/core";
import { type HarnessEnvironment, HarnessError } from "@pi-host/harness";
import { ExtensionStore, exec } from "@pi-host/harness/internal";
import { type Inspection, readHomeFiles } from "@pi-host/harness/internal/inspection";
import { CONFINE_CHECK } from "@pi-host/support/confining";
import { expandHome } from "@pi-host/support/paths";
import { IS_WINDOWS } from "@pi-host/support/programs";
import { shellArguments } from "@pi-host/support/shell";
import { count, sentence } from "@pi-host/support/text";
import { Overdue } from "./inspect.ts";

/** One line of the report. Only `failed` changes the exit code. */
export interface Finding {
  readonly status: "ok" | "warning" | "failed" | "skipped";
  readonly message: string;
  /** What to do, unless the message says it. */
  readonly advice?: string;
}

const MAX_CAUSE_LENGTH = 2_000;
/** pi-mcp answers on this channel of `pi.events`. */
const MCP_CHECK = "pi-mcp:check";

export const failure = (error: unknown, advice?: string): Finding => ({
  status: "failed",
  message: sentence(errorMessage(error)),
  advice,
});

export async function checkFiles(environment: HarnessEnvironment): Promise<Finding[]> {
  const files = await readHomeFiles(environment);
  const findings = files.flatMap(({ path, problem }): Finding | [] => {
    const advice =
      basename(path) === "auth.json" ? "Delete it, and run pi-host login." : "Correct it, or move it away.";
    if (problem) return failure(problem.includes(path) ? problem : `${path}: ${problem}`, advice);
    if (!existsSync(path)) return [];
    if (basename(path) !== "auth.json" || IS_WINDOWS || (statSync(path).mode & 0o077) === 0)
      return { status: "ok", message: `${path} is valid.` };
    return { status: "warning", message: `Other users may read ${path}.`, advice: "Give it mode 600 with chmod." };
  });
  return findings.length > 0
    ? findings
    : [{ status: "ok", message: `${environment.home} has none, so the defaults apply.` }];
}

/** An extension that did not start has its own line. */
export function checkRules({ extensions, missingGuards }: Inspection): Finding[] {
  const failed = extensions.filter(({ state }) => state === "failed").map(({ name }) => `Extension ${name} `);
  return missingGuards
    .filter((problem) => !failed.some((opening) => problem.startsWith(opening)))
    .map((message) => ({ status: "failed", message, advice: "Until then, tool calls wait for your yes." }));
}

export async function checkModel(inspection: Inspection, asks: boolean, signal: AbortSignal): Promise<Finding[]> {
  try {
    const { id, credential, warning } = await inspection.findModel(signal);
    if (id.startsWith("offline/"))
      return [{ status: "warning", message: `${id} is not a language model.`, advice: "pi-host models lists others." }];
    if (asks) await inspection.askModel(signal);
    const found = credential ? `${id} has its credential from ${credential}.` : `${id} is used with no key.`;
    return [
      { status: "ok", message: `${found} ${asks ? "It answers." : "--ask-model tries it with one short request."}` },
      ...(warning ? [{ status: "warning" as const, message: warning }] : []),
    ];
  } catch (error) {
    const advice: Readonly<Record<string, string | undefined>> = {
      unknown_model: 'Correct --model, or "model" in settings.json. pi-host models lists them.',
      provider_error: "Check that its server runs, its baseUrl in models.json, and the proxy variables.",
      other: "Correct the key where it is kept, or run pi-host login.",
    };
    return [failure(error, advice[error instanceof HarnessError ? error.code : "other"])];
  }
}

/** Runs a program outside the project, whose files could otherwise take part. Resolves to its first line. */
async function tryProgram(program: string, call: ReturnType<typeof shellArguments>, cwd: string, signal: AbortSignal) {
  const options = { cwd, signal, env: { ...process.env, ...call.env }, maxBuffer: MAX_CAUSE_LENGTH };
  const { code, stdout, stderr } = await exec(program, call.args, options);
  signal.throwIfAborted();
  if (code !== 0) throw new Error(`${program} ended with code ${code}${stderr.trim() && `: ${oneLine(stderr)}`}`);
  return stdout.trim().split(/\r?\n/)[0] ?? "";
}

export async function checkShell(inspection: Inspection, home: string, signal: AbortSignal): Promise<Finding[]> {
  const advice = 'Name a working bash under "extensions.builtin-tools.shellPath" in settings.json.';
  const { shellPath }: { shellPath?: unknown } = Object(inspection.settings.extensions["builtin-tools"]);
  try {
    const shell = typeof shellPath === "string" ? expandHome(shellPath) : findShell((name) => process.env[name]);
    if (!isAbsolute(shell) && basename(shell) !== shell)
      return [{ status: "warning", message: `${shell} was not tried: it is a file of each project.`, advice }];
    const output = await tryProgram(shell, shellArguments('echo "bash=$BASH_VERSION"'), home, signal);
    if (/^bash=\d/.test(output)) return [{ status: "ok", message: `${shell} is ${output.replace("=", " ")}.` }];
    if (output === "bash=")
      return [{ status: "warning", message: `${shell} works, but is not the bash that models write for.`, advice }];
    return [failure(`${shell} did not give a command's output as it is`, `Check BASH_ENV. ${advice}`)];
  } catch (error) {
    return [failure(error, advice)];
  }
}

export async function checkSearch(home: string, signal: AbortSignal): Promise<Finding[]> {
  const advice = "Install pi-host again, with its optional dependencies.";
  try {
    const program = await findRipgrep().catch(() => Promise.reject(new Error("ripgrep's binary is not installed")));
    return [{ status: "ok", message: `${await tryProgram(program, { args: ["--version"] }, home, signal)} works.` }];
  } catch (error) {
    return [failure(error, advice)];
  }
}

function findingsOf({ name, state, source = "", failures, tools, commands, hooks }: ExtensionInfo): Finding[] {
  const advice = existsSync(source) ? `Correct or remove ${source}.` : undefined;
  if (state === "activating") return [failure(`${name} is still starting`, advice)];
  if (failures.length > 0) return failures.map(({ message }) => failure(message, advice));
  const offers = [count(tools.length, "tool"), count(commands.length, "command"), count(hooks.length, "hook")];
  return [{ status: "ok", message: `${name} runs, with ${offers.join(", ")}.` }];
}

export function checkExtensions(extensions: readonly ExtensionInfo[], home: string): Finding[] {
  const shown = extensions.filter(
    ({ builtin, failures, state }) => !builtin || failures.length > 0 || state !== "running",
  );
  const disabled = new ExtensionStore(home).list().filter((each) => each.disabled);
  const findings: Finding[] = [
    ...shown.flatMap(findingsOf),
    ...disabled.map(({ name }): Finding => ({ status: "ok", message: `${name} is disabled.` })),
  ];
  return findings.length > 0 ? findings : [{ status: "ok", message: "Only the built-in ones run." }];
}

/** Resolves to nothing when pi-mcp does not run. */
export function askPiMcp(pi: ExtensionAPI | undefined, waitMs: number): Promise<Finding[]> | undefined {
  let findings: Promise<Finding[]> | undefined;
  const answer = (given: Promise<Finding[]>): void => {
    findings = given;
  };
  pi?.events.emit(MCP_CHECK, { waitMs, answer });
  return findings;
}

/** Has pi-confine try the system's sandbox. Without that package there is nothing to say. */
export function askPiConfine(pi: ExtensionAPI | undefined): Promise<Finding[]> {
  let findings: Promise<Finding[]> = Promise.resolve([]);
  pi?.events.emit(CONFINE_CHECK, (given: Promise<Finding[]>) => {
    findings = given;
  });
  return findings;
}

export function withoutPiMcp(home: string, { hasStarted }: { hasStarted: boolean }): Finding[] {
  if (!hasStarted) return [{ status: "skipped", message: "They start after the extensions." }];
  const files = [join(home, "mcp.json"), ".mcp.json", join(".pi", "mcp.json")].filter(existsSync);
  if (files.length === 0) return [{ status: "skipped", message: "pi-mcp does not run." }];
  const message = `pi-mcp does not run, so nothing reads ${files.join(" and ")}.`;
  return [{ status: "warning", message, advice: "Install the package pi-mcp beside pi-host." }];
}

/** What a session would tell the user, less what the other findings have said. */
export function otherNotices(notices: readonly Notice[], said: readonly Finding[]): Finding[] {
  const isSaid = (text: string): boolean => said.some(({ message }) => text.includes(message.replace(/\.$/, "")));
  return notices
    .filter(({ level, text }) => level !== "info" && !isSaid(text))
    .map(({ level, text, extension }) => ({
      status: level === "error" ? "failed" : "warning",
      message: extension ? `${extension}: ${text}` : text,
    }));
}

export function overdue(error: unknown): Finding[] {
  if (!(error instanceof Overdue)) throw error;
  return [failure(error, "If it is only slow, try again with a longer --timeout.")];
}
