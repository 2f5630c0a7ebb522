import type { CommandContext, CommandInfo, ExtensionInfo } from "@pi-host/core";
import { inlineCode, plainText } from "../support/markup.ts";
import { totalsOf } from "../support/session-totals.ts";
import { counted, grouped } from "../support/text.ts";
import { describeCache } from "./cache-report.ts";

/** An MCP extension may hold thousands of tools. */
const LISTED_NAMES = 40;

/** A Markdown list of the facts that have a value. */
function factList(facts: Record<string, string | undefined>): string {
  return Object.entries(facts)
    .flatMap(([label, value]) => (value ? `- ${label}: ${value}` : []))
    .join("\n");
}

function nameList(names: readonly string[]): string {
  const more = names.length > LISTED_NAMES ? ` and ${grouped(names.length - LISTED_NAMES)} more` : "";
  return names.slice(0, LISTED_NAMES).map(inlineCode).join(", ") + more;
}

/** The answer to `/help`. */
export function describeCommands(commands: readonly CommandInfo[]): string {
  const lines = commands
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, argumentHint = "", description }) => {
      const usage = inlineCode(`/${name} ${argumentHint}`);
      return description ? `- ${usage}: ${plainText(description)}` : `- ${usage}`;
    });
  return `Write what you want done, or use a command:\n\n${lines.join("\n")}`;
}

/** The answer to `/session`. */
export function describeSession({ sessionManager: session, model, cwd, getContextUsage }: CommandContext): string {
  const { prompts, answers, toolCalls, compactions, children, completions, tokens, cost } = totalsOf(
    session.getEntries(),
  );
  const name = session.getSessionName();
  const file = session.getSessionFile();
  const context = getContextUsage();
  const cached = `${grouped(tokens.cacheRead)} read from the cache, ${grouped(tokens.cacheWrite)} written to it`;
  return factList({
    Name: name && inlineCode(name),
    Session: inlineCode(session.getSessionId()),
    File: file && inlineCode(file),
    Folder: inlineCode(cwd),
    Model: model && inlineCode(`${model.provider}/${model.id}`),
    Messages: `${counted(prompts, "prompt")}, ${counted(answers, "answer")}, ${counted(toolCalls, "tool call")}`,
    Compactions: compactions > 0 ? grouped(compactions) : undefined,
    Subagents: children > 0 ? grouped(children) : undefined,
    Completions: completions > 0 ? grouped(completions) : undefined,
    Context:
      context &&
      `${grouped(context.tokens)} of ${counted(context.contextWindow, "token")} (${Math.round(context.percent)}%)`,
    Tokens: `${grouped(tokens.input)} in, ${grouped(tokens.output)} out, ${cached}`,
    ...describeCache(session.getEntries()),
    Cost: `$${cost.toFixed(4)}`,
  });
}

/** One extension's part of the answer to `/extensions`. */
export function describeExtension(extension: ExtensionInfo): string {
  const { name, state, source, failures } = extension;
  const traits = [state, extension.sandboxed && "sandboxed", extension.required && "required"].filter(Boolean);
  const facts = factList({
    Source: source && inlineCode(source),
    Tools: nameList(extension.tools),
    Commands: nameList(extension.commands.map((command) => `/${command}`)),
    Hooks: nameList(extension.hooks),
    "Time spent": `${grouped(extension.timeSpentMs)} ms`,
    "Calls that do nothing here": nameList(extension.ignoredCalls),
  });
  const failed = failures.map(({ message, count }) => `\n- Failed ${counted(count, "time")}: ${inlineCode(message)}`);
  return `**${inlineCode(name)}** (${traits.join(", ")})\n\n${facts}${failed.join("")}`;
}
