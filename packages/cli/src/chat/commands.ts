import type { SlashCommand } from "@earendil-works/pi-tui";
import { oneLine } from "@pi-host/core";
import type { Choice, HarnessEnvironment, LoginInteraction } from "@pi-host/harness";
import { LIMITS } from "../limits.ts";
import { localTime } from "../terminal/table.ts";
import type { Conversation } from "./conversation.ts";
import type { Screen } from "./screen.ts";

export interface TerminalCommand extends SlashCommand {
  run(args: string): Promise<unknown> | unknown;
}

export interface CommandParts {
  readonly environment: HarnessEnvironment;
  readonly conversation: Conversation;
  readonly screen: Screen;
  readonly closing: AbortSignal;
  quit(): void;
}

export const KEYS = `| Key | Does |
|---|---|
| Enter | Sends. During a run, it steers. |
| Shift+Enter, Ctrl+J | Starts a new line |
| Esc | Cancels the run |
| Up, Down | Go through what you have sent |
| \`/\`, \`@\`, Tab | Complete a command or a file |
| \`!command\` | Runs it, and shows the model its output |
| Shift+Tab | Goes to the next mode |
| Ctrl+L, Ctrl+T | Pick the model; go to the next thinking level |
| Ctrl+O | Shows whole outputs, or shortens them again |
| Ctrl+C twice, Ctrl+D | Quit |`;

/** Shift+Tab passes over it, so that no slip of a finger allows everything. */
const UNGUARDED_MODE = "allow-all";

function following(choices: readonly Choice[], current: string): string {
  return choices[(choices.findIndex(({ id }) => id === current) + 1) % choices.length]?.id ?? current;
}

export async function nextMode({ conversation }: CommandParts): Promise<void> {
  const harness = await conversation.current();
  const { mode, modes } = await harness.getConfig();
  const offered = modes.filter(({ id }) => id !== UNGUARDED_MODE);
  await harness.setMode(following(offered, mode));
}

export async function nextThinkingLevel({ conversation }: CommandParts): Promise<void> {
  const harness = await conversation.current();
  const { thinkingLevel, thinkingLevels } = await harness.getConfig();
  await harness.setThinkingLevel(following(thinkingLevels, thinkingLevel));
}

/** Nothing when this folder has no session, or the user picks none. */
export async function pickSession({
  environment,
  conversation,
  screen,
  closing,
}: CommandParts): Promise<string | undefined> {
  const choices: Choice[] = [];
  let cursor: string | undefined;
  do {
    const page = await environment.listSessions({ cwd: process.cwd(), cursor });
    for (const { sessionId, title = "(no title)", updatedAt } of page.sessions) {
      if (sessionId === conversation.harness?.sessionId) continue;
      choices.push({ id: sessionId, name: `${localTime(updatedAt)}  ${oneLine(title, 200)}` });
    }
    cursor = page.nextCursor;
  } while (cursor && choices.length < LIMITS.sessionsOffered);
  if (choices.length > 0) return screen.pick("Which session?", choices, closing);
  screen.notify("This folder has no other session.");
  return undefined;
}

/** Resolves to whether the user has signed in. */
export async function login(
  { environment, conversation, screen, closing }: CommandParts,
  provider?: string,
): Promise<boolean> {
  const { signIn } = await import("../login/sign-in.ts");
  const dismissal = new AbortController();
  const signal = AbortSignal.any([closing, dismissal.signal]);
  const interaction: LoginInteraction = {
    signal,
    tell: (message, url) => screen.notify(url && !message.includes(url) ? `${message}\n${url}` : message),
    async ask({ message, choices, secret, signal: withdrawn = signal }) {
      const asking = choices
        ? screen.askChoice(message, choices, withdrawn)
        : screen.askText(message, { secret, signal: withdrawn });
      const answer = await asking;
      if (answer !== undefined) return answer;
      withdrawn.throwIfAborted();
      dismissal.abort();
      throw dismissal.signal.reason;
    },
  };
  try {
    // A sign-in that waits for the browser asks nothing, and Escape must end it too.
    await conversation.cancellable((cancel) => {
      cancel.addEventListener("abort", () => dismissal.abort(), { signal });
      return signIn(environment, interaction, { provider });
    });
  } catch (error) {
    if (signal.aborted) return false;
    throw error;
  } finally {
    dismissal.abort();
  }
  // Opened again, it finds the new provider's models.
  const harness = await conversation.current();
  if (harness.isIdle) await conversation.open(harness.sessionId);
  return true;
}

/** The commands that belong to the terminal, where an editor has buttons. */
export function terminalCommands(parts: CommandParts): TerminalCommand[] {
  const { conversation, screen, closing, quit } = parts;

  const selector = (name: string, what: string, field: "model" | "mode" | "thinkingLevel"): TerminalCommand => ({
    name,
    description: `Choose the ${what}`,
    async run(args) {
      const harness = await conversation.current();
      const config = await harness.getConfig();
      const listed: readonly Choice[] = config[`${field}s`];
      const choices = listed.map(({ id, name, description }) => ({
        id,
        name: id,
        description: description ?? (field === "model" ? name : ""),
      }));
      const chosen = args || (await screen.pick(`Which ${what}?`, choices, closing, config[field]));
      const setters = { model: harness.setModel, mode: harness.setMode, thinkingLevel: harness.setThinkingLevel };
      if (chosen) await setters[field].call(harness, chosen);
    },
  });

  async function switchTo(pick: () => Promise<string | undefined | false>): Promise<void> {
    if (conversation.isBusy) return screen.notify("A run is under way. Esc cancels it.", "warning");
    const sessionId = await pick();
    if (sessionId === false) return;
    const before = screen.status.config;
    const harness = await conversation.open(sessionId);
    await harness.start();
    if (sessionId !== undefined || !before?.model) return;
    // Whoever has picked a local model does not expect the next topic to go to a hosted one.
    if (before.model !== (await harness.getConfig()).model) await harness.setModel(before.model);
    if (before.thinkingLevel !== (await harness.getConfig()).thinkingLevel) {
      await harness.setThinkingLevel(before.thinkingLevel);
    }
  }

  return [
    selector("model", "model", "model"),
    selector("mode", "mode", "mode"),
    selector("thinking", "thinking level", "thinkingLevel"),
    { name: "new", description: "Start a new session", run: () => switchTo(async () => undefined) },
    {
      name: "resume",
      description: "Go on with another session of this folder",
      run: (args) => switchTo(async () => args || ((await pickSession(parts)) ?? false)),
    },
    {
      name: "login",
      description: "Sign in to a provider or a local server",
      run: (args) => login(parts, args || undefined),
    },
    { name: "keys", description: "List the keys", run: () => screen.transcript.addMarkdown(KEYS) },
    { name: "quit", description: "End the conversation", run: quit },
  ];
}
