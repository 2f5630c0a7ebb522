import { statSync } from "node:fs";
import { dirname } from "node:path";
import { type ExtensionAPI, oneLine, type ToolContext, textOf } from "@pi-host/core";
import { recordOf } from "@pi-host/support/json";
import { resolveGivenPath } from "@pi-host/support/paths";
import { splitArguments } from "@pi-host/support/template-arguments";
import { INLINE_COMMAND, type Skill } from "../formats/documents.ts";
import { fillCommand, type ShellValue } from "../formats/shell-text.ts";
import { LIMITS } from "../limits.ts";
import { toolNameNote } from "../translate/tools.ts";

const PLACEHOLDER = /\$\{([\w.]+)\}|((?<!\\)\\)?\$(?:ARGUMENTS\[(\d+)\]|(\d+)(?!\w)|([A-Za-z_]\w*))/g;
const MENTION = /(?<=^|\s)@(?:"([^"]+)"|(\S+))/g;
/** For these, exit code 1 is an answer: nothing was found, or there is a difference. */
const SEARCH_OR_COMPARISON = /(?:^|[|;&\n])\s*(?:[ef]?grep|rg|find|diff|test|\[|git (?:diff|grep))\s[^|;&\n]*$/;

/** What `${NAME}` stands for in a skill. A sensitive option never reaches the model. */
export function variableOf(pi: ExtensionAPI, { source, file }: Skill, name: string): string | undefined {
  if (name === "CLAUDE_SKILL_DIR") return dirname(file);
  if (name === "CLAUDE_SESSION_ID") return pi.sessionId;
  if (name === "CLAUDE_EFFORT") return pi.getThinkingLevel();
  return source.valueForModel(name);
}

/** Fills in a skill's placeholders, in one pass, so that what the user typed is never read as one. */
class Placeholders {
  hasUsedArguments = false;
  readonly #pi: ExtensionAPI;
  readonly #skill: Skill;
  readonly #args: string;
  readonly #words: string[];

  constructor(pi: ExtensionAPI, skill: Skill, args: string) {
    this.#pi = pi;
    this.#skill = skill;
    this.#args = args;
    this.#words = splitArguments(args).map(({ text }) => text);
  }

  inText(text: string): string {
    return text.replace(PLACEHOLDER, (...match: string[]) => this.#valueOf(match)?.text ?? match[0] ?? "");
  }

  inCommand(command: string): string {
    this.#skill.source.checkPathsIn(command);
    // There a backslash is the shell's own.
    return fillCommand(command, PLACEHOLDER, (match) => (match[2] ? undefined : this.#valueOf(match)));
  }

  #valueOf([whole = "", variable, backslash, indexed, numbered, name = ""]: (string | undefined)[]):
    | ShellValue
    | undefined {
    if (variable) {
      const text = variableOf(this.#pi, this.#skill, variable);
      return text === undefined ? undefined : { text };
    }
    const index = indexed ?? numbered;
    const position = this.#skill.argumentNames.indexOf(name);
    if (index === undefined && name !== "ARGUMENTS" && position === -1) return undefined;
    if (backslash) return { text: whole.slice(1) };
    const word = this.#words[index === undefined ? position : Number(index)];
    if (index !== undefined && word === undefined) return undefined;
    this.hasUsedArguments = true;
    if (name === "ARGUMENTS") return { text: this.#args, words: this.#words };
    return word === undefined ? { text: "", words: [] } : { text: word };
  }
}

function bounded(text: string): string {
  const { inlineOutputCharacters: limit } = LIMITS;
  return text.length > limit ? `${text.slice(0, limit).toWellFormed()}\n[The rest is left out.]` : text;
}

/** Runs it as the model's own call would run: through the hooks, the rules and the user's question. */
async function outputOf(ctx: ToolContext, command: string): Promise<string> {
  const { result, isError } = await ctx.executeTool("bash", { command });
  const text = textOf(result.content);
  const isAnswer = recordOf(result.details).exitCode === 1 && SEARCH_OR_COMPARISON.test(command);
  if (isError && !isAnswer) throw new Error(`its command \`${oneLine(command, 200)}\` failed: ${oneLine(text, 600)}`);
  return bounded(text.replace(/^\(no output\)$|\[Exit code 1\]$/, "").trimEnd());
}

function kindOf(path: string): "file" | "folder" | undefined {
  try {
    return statSync(path).isDirectory() ? "folder" : "file";
  } catch {
    return undefined;
  }
}

/** What the `@path` words of a text name, read with the tools. A word that names nothing stays a word. */
async function attachments(pi: ExtensionAPI, ctx: ToolContext, words: readonly string[]): Promise<string[]> {
  const locate = (word: string): string => resolveGivenPath(word, pi.cwd, pi.env("HOME"));
  const paths = words.flatMap(
    (word) => [word, word.replace(/[.,;:!?)]+$/, "")].filter(Boolean).map(locate).find(kindOf) ?? [],
  );
  const texts: string[] = [];
  for (const path of [...new Set(paths)].slice(0, LIMITS.mentionedFiles)) {
    const { result } = await ctx.executeTool(kindOf(path) === "folder" ? "ls" : "read", { path });
    texts.push(`<file path=${JSON.stringify(path)}>\n${bounded(textOf(result.content))}\n</file>`);
  }
  return texts;
}

const mentionsIn = (text: string): string[] =>
  [...text.matchAll(MENTION)].map(([, quoted, bare]) => quoted ?? bare ?? "");

export interface Expansion {
  readonly pi: ExtensionAPI;
  readonly ctx: ToolContext;
  readonly args: string;
  readonly mayRunCommands: boolean;
}

/** The text that the model gets for a skill. Rejects when one of its shell commands fails or is refused. */
export async function expandSkill(skill: Skill, { pi, ctx, args, mayRunCommands }: Expansion): Promise<string> {
  const lead = skill.hasFolder ? `This skill's relative paths start at ${dirname(skill.file)}.` : "";
  if (skill.isLiteral) return [lead, skill.body, args].filter(Boolean).join("\n\n");

  const placeholders = new Placeholders(pi, skill, args);
  const mentions = mentionsIn(args);
  const prose = (text: string): string => {
    for (const word of mentionsIn(text)) {
      skill.source.checkPathsIn(word);
      mentions.push(placeholders.inText(word));
    }
    return placeholders.inText(text);
  };
  // The commands are found before anything is filled in, so that neither arguments nor output can add one.
  let body = "";
  let from = 0;
  for (const { 0: whole, 1: block, 2: inline, index } of skill.body.matchAll(INLINE_COMMAND)) {
    body += prose(skill.body.slice(from, index));
    const command = placeholders.inCommand((block ?? inline ?? "").trim());
    body += mayRunCommands ? await outputOf(ctx, command) : "[Shell commands in skills are turned off.]";
    from = index + whole.length;
  }
  body += prose(skill.body.slice(from));
  const rest = args && !placeholders.hasUsedArguments ? `ARGUMENTS: ${args}` : "";
  const files = await attachments(pi, ctx, mentions);
  return [lead, body, rest, ...files, toolNameNote(skill.body)].filter(Boolean).join("\n\n");
}
