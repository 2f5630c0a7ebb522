import { type ExtensionAPI, errorMessage } from "@pi-host/core";
import { withoutNulls } from "@pi-host/support/json";
import { holdsSecret } from "@pi-host/support/secret-variables";
import { shellSetup } from "@pi-host/support/shared-hooks";
import { quoteWord } from "@pi-host/support/shell";
import { settlesWithin } from "@pi-host/support/waiting";
import { Delivery } from "./hooks/delivery.ts";
import { registerRunEvents, submitPrompt } from "./hooks/run-events.ts";
import { ENV_FILE, HookRunner, NO_DEADLINE } from "./hooks/runner.ts";
import { endSession, registerSessionEvents, startSession } from "./hooks/session-events.ts";
import { SessionFiles } from "./hooks/session-files.ts";
import { ToolEvents } from "./hooks/tool-events.ts";
import { LIMITS } from "./limits.ts";
import { reportDeadMatchers, reportMissingGuards, reportProblems } from "./notices.ts";
import type { Places } from "./places.ts";
import { learnMcpNames, offerServers, reportUnusedServers } from "./servers.ts";
import { denyServers } from "./setup/denied-servers.ts";
import { addRules, countsOnSandbox, hooksInForce, keepInsideFolders } from "./setup/policy.ts";
import { type Settings, settingsSchema } from "./setup/settings.ts";
import { isSwitchedOn, mergedSetting, projectFiles, readSetup, type Setup } from "./setup/setup.ts";
import { Skills } from "./skills/skills.ts";
import { ToolTranslator } from "./translate/tools.ts";

/** Claude Code's own settings, its key among them, mean nothing to the model's commands. */
const CLAUDES_OWN_VARIABLE = /^(ANTHROPIC|CLAUDE_CODE|OTEL)_/;

function variablesOf({ claudeSettings }: Setup): Record<string, string> {
  const variables = withoutNulls(mergedSetting(claudeSettings, "env"));
  const pairs = Object.entries(variables).filter(([name]) => /^[A-Za-z_]\w*$/.test(name));
  return Object.fromEntries(pairs.map(([name, value]) => [name, String(value)]));
}

/** Gives `bash` the session's id, the settings' variables, the plugins' programs and SessionStart hooks' exports. */
function prepareShell(pi: ExtensionAPI, setup: Setup, files: SessionFiles): void {
  const variables = Object.entries(variablesOf(setup)).filter(([name]) => !CLAUDES_OWN_VARIABLE.test(name));
  const exportOf = ([name, value]: [string, string]): string => `export ${name}=${quoteWord(value)}\n`;
  const secrets = variables.filter((each) => holdsSecret(...each)).map(exportOf);
  const lines = [
    ...variables.filter((each) => !holdsSecret(...each)).map(exportOf),
    // At the end, so that a plugin cannot stand in for a program that a rule allows.
    ...setup.sources.flatMap(({ bin }) => (bin ? `export PATH="$PATH:$(cd ${quoteWord(bin)} && pwd)"\n` : [])),
  ];
  // By this a plugin's script tells its hooks which session has run it.
  if (setup.sources.some(({ hooks }) => hooks.length > 0)) {
    lines.push(`export CLAUDE_CODE_SESSION_ID=${quoteWord(pi.sessionId)}\n`);
  }
  if (lines.length + secrets.length === 0) return;
  // In files, because any user of the machine can read a command line.
  const open = [files.write("settings-env.sh", lines.join("")), files.write(ENV_FILE)];
  // A confined command sees only these, and so gets no secret variable.
  for (const path of [...open, ...setup.sources.flatMap(({ bin }) => bin ?? [])]) pi.addReadablePath(path);
  const scripts = [files.write("settings-secrets.sh", secrets.join("")), ...open].map(quoteWord);
  pi.on(shellSetup, (event) => ({
    commands: [...event.commands, ...scripts.map((path) => `[ ! -s ${path} ] || . ${path}`)],
  }));
}

/** Puts all that was read in force. Gives the runner, if there is any hook. */
function apply(pi: ExtensionAPI, settings: Settings, setup: Setup, files: SessionFiles): HookRunner | undefined {
  const { sources, claudeSettings } = setup;
  for (const source of sources) {
    for (const { value, sensitive } of source.options.values()) if (sensitive) pi.redact(value);
  }
  addRules(pi, setup);
  keepInsideFolders(pi, setup);
  const hooks = sources.flatMap((source) => hooksInForce(setup, source));
  let runner: HookRunner | undefined;
  if (hooks.length > 0) {
    const tools = new ToolTranslator(pi);
    runner = new HookRunner(
      {
        pi,
        settings,
        tools,
        files,
        delivery: new Delivery(pi),
        env: variablesOf(setup),
        countsOnSandbox: countsOnSandbox(setup),
      },
      hooks,
    );
    learnMcpNames(pi, tools);
    new ToolEvents(runner).register();
    registerRunEvents(runner);
    registerSessionEvents(runner);
  }
  new Skills({
    pi,
    settings,
    setup,
    mayRunCommands: !isSwitchedOn(claudeSettings, "disableSkillShellExecution"),
    submit: async (ctx, prompt) => !runner || submitPrompt(runner, ctx, prompt),
    used: ({ name }) => runner?.usedSkills.add(name),
  }).register();
  prepareShell(pi, setup, files);
  offerServers(pi, sources);
  reportProblems(pi, setup);
  reportMissingGuards(pi, setup);
  return runner;
}

/** Reads and applies a session's set-up. With project files, that waits for the trust question. */
export async function openSession(pi: ExtensionAPI, places: Places): Promise<{ setup: Promise<Setup> }> {
  const settings = pi.settings(settingsSchema);
  const files = new SessionFiles(pi);
  if (settings.claude) await denyServers(pi, places);
  const wanted = settings.claude ? await projectFiles(places) : [];
  let runner: HookRunner | undefined;
  const setup = (async () => {
    const trusted = wanted.length > 0 ? await pi.trustedFiles(wanted) : [];
    const read = await readSetup(pi, places, settings, { wanted, trusted });
    if (!pi.signal.aborted) runner = apply(pi, settings, read, files);
    return read;
  })();
  setup.catch((error: unknown) => pi.reportMissingGuard(`Its rules and hooks are not loaded: ${errorMessage(error)}`));

  pi.on(
    "session_start",
    async ({ reason }, ctx) => {
      const { sources } = await setup;
      reportUnusedServers(pi, sources);
      if (runner) reportDeadMatchers(pi, sources, runner.parts.tools);
      if (runner && reason !== "reload") await startSession(runner, ctx, reason === "new" ? "startup" : "resume");
    },
    NO_DEADLINE,
  );
  pi.on(
    "session_shutdown",
    async ({ reason }, ctx) => {
      if (reason === "reload") return;
      if (runner) await endSession(runner, ctx, reason === "resume" ? "resume" : "other");
      if (reason === "quit") files.remove();
    },
    { timeoutMs: (LIMITS.maxSessionEndSeconds + 2) * 1000 },
  );
  // Long enough that the commands are usually in the editor's first list. `session_start` reports a failure.
  await settlesWithin(setup, wanted.length > 0 ? 0 : LIMITS.activationMs);
  return { setup };
}
