import type { ExtensionAPI } from "@pi-host/core";
import * as z from "zod";

/** The text is one more argument, so nothing in it is run. */
const NOTIFIER =
  process.platform === "darwin"
    ? ["osascript", "-e", "on run argv", "-e", "display notification (item 1 of argv)", "-e", "end run"]
    : ["notify-send"];

export function activate(pi: ExtensionAPI): void {
  const { command } = pi.settings(z.object({ command: z.array(z.string()).min(1).default(NOTIFIER) }));
  const [program = "", ...args] = command;

  async function show(text: string): Promise<void> {
    const { code, stderr } = await pi.exec(program, [...args, `pi-host ${text}`], { timeout: 5_000 });
    if (code !== 0) throw new Error(`${program} failed: ${stderr}`);
  }

  pi.on("user_waiting", ({ title }) => show(`asks: ${title}`));
  pi.on("agent_settled", ({ aborted }) => (aborted ? undefined : show("has finished")));
}
