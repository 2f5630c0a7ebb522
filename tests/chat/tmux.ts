import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import { COMMAND, createScratch, startModel } from "../support/index.ts";

const quoted = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

/** A shell in a tmux of its own, which starts the built command and says how that ended. */
export function openTerminal(scratch, args: string[] = [], { columns = 100, env = {} } = {}) {
  const socket = join(scratch.root, `tmux-${crypto.randomUUID().slice(0, 6)}`);
  const options = { env: { ...scratch.env, SHELL: "/bin/sh", ...env }, cwd: scratch.project, encoding: "utf8" };
  const tmux = (...words: string[]) => execFileSync("tmux", ["-S", socket, "-f", "/dev/null", "-u", ...words], options);
  const command = [process.execPath, COMMAND, ...args].map(quoted).join(" ");
  const raw = `${socket}.out`;
  const line = `read _; before=$(stty -g); sh -c 'echo $$ >"$0"; exec "$@"' ${socket}.pid ${command}
    echo "exit $? $([ "$before" = "$(stty -g)" ] && echo restored)"; read _`;
  tmux(
    "new-session",
    "-d",
    "-x",
    String(columns),
    "-y",
    "30",
    line,
    ";",
    "pipe-pane",
    `cat >${raw}`,
    ";",
    "send-keys",
    "Enter",
  );
  scratch.defer(() => tmux("kill-server"));

  const terminal = {
    tmux,
    /** The screen and its scrollback. */
    text: (...flags: string[]) => tmux("capture-pane", "-p", "-S", "-", ...flags),
    /** Every byte that was written to it. */
    raw: () => scratch.read(raw),
    pid: () => Number(scratch.read(`${socket}.pid`)),
    press: (...keys: string[]) => void tmux("send-keys", ...keys),
    type: (text: string) => void tmux("send-keys", "-l", text),
    paste: (text: string) => void tmux("set-buffer", text, ";", "paste-buffer", "-p"),
    send(text: string) {
      terminal.paste(text);
      terminal.press("Enter");
    },
    shows: (wanted: string | RegExp) => expect.poll(() => terminal.text(), { timeout: 30_000 }).toMatch(wanted),
    lacks: (wanted: string | RegExp) => expect.poll(() => terminal.text(), { timeout: 30_000 }).not.toMatch(wanted),
  };
  return terminal;
}

/** A conversation with the test model that is ready for its first prompt. */
export async function startChat({ args = [], files = {}, extension, models, ...options } = {}) {
  const scratch = createScratch();
  const model = await startModel(scratch, { models });
  for (const [path, text] of Object.entries(files)) scratch.write(path, text);
  if (extension) scratch.extension("mine.mjs", `export function activate(pi) { ${extension} }`);
  const terminal = openTerminal(scratch, args, options);
  await terminal.shows("test/model");
  return { scratch, model, terminal };
}
