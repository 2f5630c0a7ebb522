import { type ExtensionAPI, oneLine } from "@pi-host/core";
import type { PiHost } from "./host.ts";

const MAX_LINES = 50;
const MAX_LINE_LENGTH = 300;

function describe(statuses: PiHost["statuses"]): string {
  const byOwner = Map.groupBy(statuses.values(), ({ owner }) => owner);
  // Indented, so that an extension's text is shown as it is and not read as Markdown.
  const blocks = [...byOwner].map(([owner, shown]) => [owner, ...shown.flatMap(({ lines }) => lines)].join("\n      "));
  return blocks.map((block) => `    ${block}`).join("\n\n") || "No extension shows a status now.";
}

/** Pi draws these under its editor. Here they are the answer to `/status`, which exists once one has been set. */
export function createStatusMembers(
  pi: ExtensionAPI,
  owner: string,
  piHost: PiHost | undefined,
  note: (call: string) => void,
): object {
  const statuses: PiHost["statuses"] = piHost?.statuses ?? new Map();
  pi.registerCleanup(() => {
    for (const [id, status] of statuses) if (status.owner === owner) statuses.delete(id);
  });

  function show(key: string, lines: readonly unknown[]): void {
    const id = JSON.stringify([owner, key]);
    if (lines.length === 0 || pi.signal.aborted) return void statuses.delete(id);
    statuses.set(id, { owner, lines: lines.slice(0, MAX_LINES).map((line) => oneLine(String(line), MAX_LINE_LENGTH)) });
    if (pi.getCommands().some(({ name }) => name === "status")) return;
    pi.registerCommand("status", {
      description: "Show the status lines and widgets of Pi's extensions",
      handler: (_args, ctx) => ctx.reply(`Status:\n\n${describe(statuses)}`),
    });
  }

  return {
    setStatus: (key: string, text?: string) => show(`status ${key}`, text ? [text] : []),
    setWidget(key: string, content?: unknown) {
      if (typeof content === "function") note("ui.setWidget with a component");
      show(`widget ${key}`, Array.isArray(content) ? content : []);
    },
  };
}
