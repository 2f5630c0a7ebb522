import { homedir } from "node:os";
import { sep } from "node:path";
import type { ExtensionAPI } from "@pi-host/core";
import type { HarnessClient } from "@pi-host/harness";
import { parseArguments } from "../arguments.ts";
import { EXIT, exitCodeFor, UsageError } from "../exit-codes.ts";
import { INSTALLATION } from "../installation.ts";
import { onStopSignal } from "../process/exit.ts";
import { guardProcess } from "../process/guard.ts";
import { isCoveredByYes, readSessionOptions, SESSION_OPTIONS } from "../run/session-options.ts";
import { createTerminalClient } from "../terminal/client.ts";
import { tell } from "../terminal/text.ts";
import { type CommandParts, login, nextMode, nextThinkingLevel, pickSession, terminalCommands } from "./commands.ts";
import { Completion } from "./completion.ts";
import { Conversation } from "./conversation.ts";
import { Screen } from "./screen.ts";

const OPTIONS = { ...SESSION_OPTIONS, resume: { type: "boolean", short: "r" }, watch: { type: "boolean" } } as const;

function createClient(screen: Screen, saysYes: boolean): HarnessClient {
  const terminal = createTerminalClient(screen);
  return {
    ...terminal,
    async requestPermission(request, signal) {
      if (saysYes && isCoveredByYes(request)) return "allow_once";
      const owner = screen.transcript.ownerOf(request.toolCallId);
      const title = owner ? `The subagent "${owner}" asks: ${request.title}` : request.title;
      return terminal.requestPermission({ ...request, title }, signal);
    },
    dialogs: {
      ...terminal.dialogs,
      form: (form, signal) =>
        terminal.inTurn(signal, async () => (await import("./form.ts")).askForm(screen, form, signal)),
    },
  };
}

/** Sends what the user types to the session or to a command of the terminal, and gives the keys their work. */
function listen(parts: CommandParts): { submit(text: string): void; showCommands(): void } {
  const { conversation, screen, quit } = parts;
  const { editor, transcript, status } = screen;
  const own = terminalCommands(parts);
  // An extension's command keeps its name.
  const free = () => own.filter(({ name }) => !conversation.commands.some((each) => each.name === name));
  const all = () => [...free(), ...conversation.commands];
  const attempt = (work: () => unknown): void => {
    Promise.resolve()
      .then(work)
      .catch((error: unknown) => conversation.report(error))
      .finally(() => screen.draw());
  };

  async function route(text: string): Promise<unknown> {
    if (/^!\s*\S/.test(text)) return conversation.runOwnCommand(text.slice(1).trim());
    const [, name, args = ""] = /^\/(\S+)\s*(.*)$/s.exec(text.replace(/^\/exit$/, "/quit")) ?? [];
    const command = name && free().find((each) => each.name === name);
    if (command) return command.run(args);
    await conversation.send(text);
    const listed = free().map((each) => `- \`/${each.name}\`: ${each.description}`);
    if (name === "help") transcript.addMarkdown(`In the terminal:\n\n${listed.join("\n")}`);
  }

  function submit(text: string): void {
    if (text === "") return;
    editor.addToHistory(text);
    attempt(() => route(text));
  }

  editor.onSubmit = submit;
  screen.onDismiss = () => conversation.cancel();
  screen.keys = {
    // The list of completions can be a key behind, and would turn `/model` into `/mode`.
    enter() {
      const text = editor.getText();
      if (!all().some(({ name }) => text === `/${name}`)) return false;
      editor.setText("");
      submit(text);
    },
    escape: () => conversation.isBusy && !editor.isShowingAutocomplete() && conversation.cancel(),
    "ctrl+c"() {
      if (conversation.isBusy) conversation.cancel();
      else if (editor.getText() !== "") {
        editor.addToHistory(editor.getExpandedText());
        editor.setText("");
      } else if (status.hint) quit();
      else status.hint = "Press Ctrl+C again to quit.";
    },
    "ctrl+d": () => editor.getText() === "" && quit(),
    "ctrl+z": () => process.platform !== "win32" && screen.suspend(),
    "ctrl+o": () => transcript.toggleDetail(),
    "ctrl+l": () => attempt(() => own.find(({ name }) => name === "model")?.run("")),
    "ctrl+t": () => attempt(() => nextThinkingLevel(parts)),
    "shift+tab": () => attempt(() => nextMode(parts)),
  };
  return {
    submit,
    showCommands: () => editor.setAutocompleteProvider(new Completion(all())),
  };
}

/** Bare `pi-host` at a terminal: a conversation in the current folder. */
export async function chat(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, Number.POSITIVE_INFINITY);
  if (values.resume && (values.continue || values.session)) throw new UsageError("--resume takes no other session");
  let pi: ExtensionAPI;
  const activate = (api: ExtensionAPI): void => {
    pi = api;
  };
  const extensions = [{ name: "builtin-terminal", source: "built-in", builtin: true, activate }];
  const maker = readSessionOptions(values, { extensions, watchExtensions: values.watch });
  const { environment } = maker;
  const screen = new Screen();
  guardProcess(environment, { endsWithInput: false, onBlocked: (place) => screen.stepAside(place) });

  const stop = new AbortController();
  const stopped = new Promise<void>((resolve) => stop.signal.addEventListener("abort", () => resolve()));
  onStopSignal((code) => stop.abort(code));
  process.stdin.on("end", () => stop.abort(EXIT.failed)).on("error", () => stop.abort(EXIT.failed));

  const conversation: Conversation = new Conversation({
    maker,
    screen,
    client: createClient(screen, values.yes === true),
    closing: stop.signal,
    pi: () => pi,
    onCommands: () => input.showCommands(),
    onSignInNeeded(text) {
      if (screen.editor.getText() === "") screen.editor.setText(text);
      screen.status.hint = "/login signs in. Your message is back in the editor; Ctrl+C clears it.";
    },
  });
  const parts = { environment, conversation, screen, closing: stop.signal, quit: () => stop.abort(EXIT.ok) };
  const input = listen(parts);

  async function begin(): Promise<void> {
    const harness = await conversation.open(values.resume ? await pickSession(parts) : maker.sessionId);
    await harness.start();
    const { model, models } = await harness.getConfig();
    if (model === undefined && models.every(({ id }) => id.startsWith("offline/"))) {
      screen.notify("No model has credentials yet. Sign in, or press Esc and pick one with /model.");
      await login(parts).catch((error: unknown) => conversation.report(error));
    }
    input.submit(positionals.join(" ").trim());
  }

  const folder = process.cwd().startsWith(homedir() + sep)
    ? `~${process.cwd().slice(homedir().length)}`
    : process.cwd();
  screen.transcript.addNotice({
    level: "info",
    text: `pi-host ${INSTALLATION.version} in ${folder} · /help · /keys`,
  });
  screen.start();
  const failure = await Promise.race([stopped, begin().then(() => stopped)]).catch((error: unknown) => ({ error }));
  stop.abort(EXIT.failed);
  await conversation.close().finally(() => screen.stop());

  if (failure) {
    tell(`pi-host: ${environment.scope.redact(String(Object(failure.error).message))}`);
    return exitCodeFor(failure.error);
  }
  if (conversation.isUsed) tell(`Go on with: pi-host --session ${conversation.harness?.sessionId}`);
  return stop.signal.reason;
}
