import { existsSync } from "node:fs";
import { errorMessage } from "@pi-host/core";
import {
  AgentHarness,
  type HarnessClient,
  HarnessError,
  type PermissionRequest,
  type PromptResult,
} from "@pi-host/harness";
import { resolveTyped } from "@pi-host/harness/internal";
import { HOST_OPTIONS, parseArguments } from "../arguments.ts";
import { createEnvironment } from "../environment.ts";
import { EXIT, UsageError } from "../exit-codes.ts";
import { NestedCards } from "../nested-cards.ts";
import { readCount, readDollars } from "../numbers.ts";
import { onStopSignal } from "../process/exit.ts";
import { guardProcess } from "../process/guard.ts";
import { reserveStdout } from "../process/reserve-stdout.ts";
import { isInteractive } from "../terminal/text.ts";
import { createJsonReporter } from "./json-reporter.ts";
import {
  chooseMode,
  chooseThinkingLevel,
  readPrompt,
  readServers,
  readThinkingLevel,
  sessionToContinue,
  standardMode,
} from "./request.ts";
import { createTextReporter } from "./text-reporter.ts";

const OPTIONS = {
  ...HOST_OPTIONS,
  mcp: { type: "string", multiple: true },
  mode: { type: "string" },
  session: { type: "string" },
  continue: { type: "boolean", short: "c" },
  thinking: { type: "string" },
  "max-turns": { type: "string" },
  "max-cost": { type: "string" },
  "append-system-prompt": { type: "string", multiple: true },
  yes: { type: "boolean", short: "y" },
  json: { type: "boolean" },
} as const;

const EXIT_FOR_ERROR: Readonly<Record<string, number>> = {
  auth_required: EXIT.signIn,
  invalid_request: EXIT.usage,
  unknown_model: EXIT.usage,
  unknown_session: EXIT.usage,
};

/** `pi-host run`: answers one prompt in the current folder. */
export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, Number.POSITIVE_INFINITY);
  // An editor shows a notice before anything runs. A script would go on without what may be its guard.
  const missing = values.extension?.find((path) => !existsSync(resolveTyped(path)));
  if (missing) throw new UsageError(`The extension ${missing} does not exist`);
  const maxTurns = readCount("max-turns", values["max-turns"]);
  const maxCost = readDollars("max-cost", values["max-cost"]);
  const thinkingLevel = readThinkingLevel(values.thinking);
  const sessionId = sessionToContinue(values);
  const environment = createEnvironment(values, { limits: maxTurns ? { turnsPerPrompt: maxTurns } : {} });
  const appendSystemPrompt = values["append-system-prompt"]?.join("\n\n");
  const mode = standardMode(values.mode);
  const servers = values.mcp?.flatMap(readServers) ?? [];
  const prompt = await readPrompt(positionals);

  const stdout = reserveStdout();
  guardProcess(environment, { endsWithInput: false });
  const reporter = values.json ? createJsonReporter(stdout) : createTextReporter(stdout);
  const stop = new AbortController();
  onStopSignal((code) => stop.abort(code));
  stdout.on("error", () => stop.abort(EXIT.failed));

  const terminal = isInteractive() ? (await import("./terminal-client.ts")).createTerminalClient() : undefined;
  let lackedPermission = false;
  const unattended: HarnessClient = {
    unattended: true,
    async requestPermission(request) {
      if (values.yes && !request.explicit && !request.isProtected) return "allow_once";
      lackedPermission = true;
      reporter.notice({ level: "warning", text: describeLack(request, values.yes) });
      return "reject";
    },
  };
  const client = terminal && !values.yes ? terminal : { ...terminal, ...unattended };

  const harness = new AgentHarness(environment, { cwd: process.cwd(), sessionId, mode, client, appendSystemPrompt });
  const cards = new NestedCards();
  harness.on("update", (update) => {
    if (!terminal && update.type === "tool_ended" && harness.missingGuards.length > 0) lackedPermission = true;
    for (const each of cards.translate(update)) reporter.update(each);
  });
  harness.on("notice", reporter.notice);
  harness.setClientMcpServers(servers);

  async function answer(): Promise<PromptResult> {
    await harness.open();
    // A stored session has choices of its own, which would otherwise win.
    if (sessionId && values.model) await harness.setModel(values.model);
    if (values.mode !== undefined && (sessionId || !mode)) await chooseMode(harness, values.mode, stop.signal);
    const warning = thinkingLevel && (await chooseThinkingLevel(harness, thinkingLevel, stop.signal));
    if (warning) reporter.notice({ level: "warning", text: warning });
    return harness.prompt(prompt, { signal: stop.signal, maxTurns, maxCost });
  }

  try {
    // Closed before the report, so that what the cleanups say comes first.
    const result = await answer().finally(() => harness.close());
    reporter.finished(result, harness.sessionId);
    return stop.signal.reason ?? exitCodeOf(result, lackedPermission);
  } catch (error) {
    const code = error instanceof HarnessError ? error.code : "internal";
    if (code === "internal") environment.scope.logger("pi-host").error("The run failed", error);
    const wayOut = code === "session_locked" && values.continue ? ", or pick another from pi-host sessions." : "";
    reporter.failed({ code, message: environment.scope.redact(errorMessage(error)) + wayOut }, harness.sessionId);
    return stop.signal.reason ?? EXIT_FOR_ERROR[code] ?? EXIT.failed;
  }
}

function describeLack({ toolName, reason, explicit, isProtected, rules }: PermissionRequest, hasYes = false): string {
  if (explicit)
    return `${toolName} needs a person's permission${hasYes ? ", which --yes does not give" : ""}. ${reason}`;
  const flags = rules.map((rule) => `--allow '${rule.replaceAll("'", "'\\''")}'`).join(" ");
  const ways = isProtected ? [flags, "--mode allow-all"] : [flags, "--yes", "--mode"];
  const advice = `Pass ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(ways.filter(Boolean))} to give it.`;
  return [`${toolName} needs permission.`, reason, advice].filter(Boolean).join(" ");
}

function exitCodeOf({ stopReason }: PromptResult, lackedPermission: boolean): number {
  if (stopReason === "command_failed" || stopReason === "refusal") return EXIT.failed;
  if (stopReason !== "end_turn" && stopReason !== "handled") return EXIT.incomplete;
  return lackedPermission ? EXIT.notPermitted : EXIT.ok;
}
