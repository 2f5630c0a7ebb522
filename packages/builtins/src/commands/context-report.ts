import type { CommandContext, ExtensionAPI, Message } from "@pi-host/core";
import { textOf } from "@pi-host/core";
import { partBranch } from "../support/branch.ts";
import { inlineCode } from "../support/markup.ts";
import { counted, grouped } from "../support/text.ts";

const CHARACTERS_PER_TOKEN = 4;
const CHARACTERS_PER_IMAGE = 6_000;
const MAX_ROWS = 15;

function labelOf(message: Message): string {
  if (message.role === "toolResult") return `Results of ${inlineCode(message.toolName)}`;
  if (message.role === "assistant") return "The model's answers and calls";
  return message.role === "user" ? "Your messages" : "Extensions' messages";
}

function lengthOf(message: Message): number {
  if (message.role === "compactionSummary") return message.summary.length;
  if (typeof message.content === "string") return message.content.length;
  let length = textOf(message.content).length;
  for (const part of message.content) {
    if (part.type === "image") length += CHARACTERS_PER_IMAGE;
    else if (part.type === "thinking") length += part.thinking.length;
    else if (part.type === "toolCall") length += JSON.stringify(part.arguments).length;
  }
  return length;
}

/** The answer to `/context`: what fills the model's context, largest first. */
export function describeContext(pi: ExtensionAPI, ctx: CommandContext): string {
  const branch = ctx.sessionManager.getBranch();
  const { compaction, inContext } = partBranch(branch);
  const lengths = new Map<string, number>();
  const add = (label: string, length: number): void => void lengths.set(label, (lengths.get(label) ?? 0) + length);

  // The log has the system prompt as it was last sent whole.
  const briefing: object | undefined = branch.findLast((entry) => "systemPrompt" in entry);
  if (briefing && "systemPrompt" in briefing) add("The system prompt", String(briefing.systemPrompt).length);
  for (const { declared, owner, name, description, parameters } of pi.getAllTools()) {
    const label = owner.startsWith("builtin-") ? "The built-in tools" : `The tools of ${inlineCode(owner)}`;
    if (declared) add(label, JSON.stringify({ name, description, parameters }).length);
  }
  if (compaction)
    add(
      "The summary and what was carried over",
      JSON.stringify({ ...compaction, details: undefined, usage: undefined }).length,
    );
  for (const message of inContext) add(labelOf(message), lengthOf(message));

  const sorted = [...lengths].sort(([, a], [, b]) => b - a);
  const rest = sorted.splice(MAX_ROWS).reduce((sum, [, length]) => sum + length, 0);
  if (rest > 0) sorted.push(["The rest", rest]);
  const rows = sorted.map(([label, length]) => `- ${label}: ${grouped(length / CHARACTERS_PER_TOKEN)}`);

  const usage = ctx.getContextUsage();
  let total = "Nothing has been sent yet, so the system prompt is not counted.";
  if (usage?.tokens) {
    total = `The context holds ${grouped(usage.tokens)} of ${counted(usage.contextWindow, "token")} (${Math.round(usage.percent)}%).`;
  }
  return `${total} By estimate, in tokens:\n\n${rows.join("\n")}`;
}
