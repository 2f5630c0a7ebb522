import { errorMessage } from "@pi-host/core";
import { type HarnessClient, HarnessError, type PermissionRequest, type PromptResult } from "@pi-host/harness";
import { parseArguments } from "../arguments.ts";
import { EXIT, exitCodeFor } from "../exit-codes.ts";
import { NestedCards } from "../nested-cards.ts";
import { onStopSignal } from "../process/exit.ts";
import { guardProcess } from "../process/guard.ts";
import { reserveStdout } from "../process/reserve-stdout.ts";
import { isInteractive } from "../terminal/text.ts";
import { createJsonReporter } from "./json-reporter.ts";
import { readPrompt } from "./request.ts";
import { isCoveredByYes, readSessionOptions, SESSION_OPTIONS } from "./session-options.ts";
import { createTextReporter } from "./text-reporter.ts";

const OPTIONS = { ...SESSION_OPTIONS, json: { type: "boolean" } } as const;

/** `pi-host run`: answers one prompt in the current folder. */
export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, Number.POSITIVE_INFINITY);
  const maker = readSessionOptions(values);
  const { environment, sessionId } = maker;
  const prompt = await readPrompt(positionals);

  const stdout = reserveStdout();
  guardProcess(environment, { endsWithInput: false });
  const reporter = values.json ? createJsonReporter(stdout) : createTextReporter(stdout);
  const stop = new AbortController();
  onStopSignal((code) => stop.abort(code));
  stdout.on("error", () => stop.abort(EXIT.failed));

  const terminal = isInteractive() ? await askAtTerminal() : undefined;
  let lackedPermission = false;
  const unattended: HarnessClient = {
    unattended: true,
    async requestPermission(request) {
      if (values.yes && isCoveredByYes(request)) return "allow_once";
      lackedPermission = true;
      reporter.notice({ level: "warning", text: describeLack(request, values.yes) });
      return "reject";
    },
  };
  const client = terminal && !values.yes ? terminal : { ...terminal, ...unattended };

  const harness = maker.create(client, sessionId);
  const cards = new NestedCards();
  harness.on("update", (update) => {
    if (!terminal && update.type === "tool_ended" && harness.missingGuards.length > 0) lackedPermission = true;
    for (const each of cards.translate(update)) reporter.update(each);
  });
  harness.on("notice", reporter.notice);

  async function answer(): Promise<PromptResult> {
    // `--continue` may only have happened on the session of an editor.
    if (values.session && sessionId) await environment.askForSession(sessionId);
    await harness.open();
    harness.onWanted(() => false);
    const warning = await maker.applyChoices(harness, sessionId !== undefined, stop.signal);
    if (warning) reporter.notice({ level: "warning", text: warning });
    return harness.prompt(prompt, { ...maker.limits, signal: stop.signal });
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
    return stop.signal.reason ?? exitCodeFor(error);
  }
}

async function askAtTerminal(): Promise<HarnessClient> {
  const [client, questions] = await Promise.all([import("../terminal/client.ts"), import("../terminal/questions.ts")]);
  return client.createTerminalClient(questions);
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
