import { statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { oneLine } from "@pi-host/core";
import {
  type AgentFields,
  descriptionOf,
  fieldOf,
  readAgentFields,
  readSkillFields,
  type SkillFields,
} from "@pi-host/support/agent-files";
import { type Document, parseDocument } from "@pi-host/support/front-matter";
import { readRegularFile } from "@pi-host/support/regular-file";
import { decodeText, plainText } from "@pi-host/support/text-format";
import { LIMITS } from "../limits.ts";
import { readHooks } from "./hooks.ts";
import type { Source } from "./source.ts";

/** A shell command in a skill: a block that opens with three backticks and `!`, or `!` before a span of code. */
export const INLINE_COMMAND: RegExp = /^[ \t]*```![ \t]*\n(.*?)\n[ \t]*```|(?<=^|\s)!`([^`]+)`/gms;

const MARKDOWN = /\.md$/i;
const UNSUPPORTED_IN_SKILLS = ["effort", "paths", "shell"];
const UNSUPPORTED_IN_AGENTS = ["effort", "mcpServers", "memory"];

interface Instructions {
  readonly name: string;
  readonly description: string;
  readonly body: string;
  readonly file: string;
  readonly source: Source;
  readonly model?: string;
}

/** A skill or a command, which differ only in where their file lies. */
export interface Skill extends Instructions, SkillFields {
  /** The names of its folder and its front matter, with and without its plugin's. A restriction holds by any of them. */
  readonly aliases: readonly string[];
  /** It has a folder of its own, at which its relative paths start. */
  readonly hasFolder: boolean;
  /** Set when it runs as a child. */
  readonly fork?: { readonly agent?: string };
  /** An Agent Plugin's skill is plain text, with no placeholders and no shell commands. */
  readonly isLiteral: boolean;
}

export type Agent = Instructions & AgentFields;

export async function readDocument(file: string): Promise<Document> {
  const text = plainText(decodeText(readRegularFile(file, LIMITS.documentBytes)));
  return parseDocument(text.replaceAll("\r", "\n"));
}

function noteUnsupported(source: Source, { data }: Document, fields: readonly string[], kind: string): void {
  for (const field of fields.filter((each) => data.has(each.toLowerCase()))) {
    source.unsupported.add(`the field ${field} of ${kind}`);
  }
}

export async function addSkill(
  source: Source,
  file: string,
  own: string,
  document: Document,
  isLiteral = false,
): Promise<void> {
  const { fields, data, body } = document;
  const name = source.scoped(own);
  // A skill is read before a command, and wins.
  if (source.skills.some((skill) => skill.name === name)) return;
  const hasFolder = /^skill\.md$/i.test(basename(file));
  const isDescribed = hasFolder || fields.has("description") || fields.has("when_to_use");
  const said = readSkillFields(document);
  const ownNames = [own, hasFolder ? basename(dirname(file)) : own, fields.get("name") ?? own];
  source.skills.push({
    ...said,
    aliases: [...new Set(ownNames.flatMap((each) => [source.scoped(each), each]))],
    name,
    file,
    source,
    body,
    hasFolder,
    isLiteral,
    description: oneLine(descriptionOf(document), LIMITS.descriptionCharacters),
    model: fields.get("model"),
    forModel: isDescribed && said.forModel,
    fork: fields.get("context")?.toLowerCase() === "fork" ? { agent: fields.get("agent") } : undefined,
  });
  noteUnsupported(source, document, UNSUPPORTED_IN_SKILLS, "a skill");
  const readOwnHooks = () => readHooks(source, file, data.get("hooks"), { skill: name });
  await source.attempt(relative(source.root, file), readOwnHooks, { mayGuard: true });
}

/** Reads the skill in `folder`, and says whether there is one. */
async function readSkill(source: Source, folder: string): Promise<boolean> {
  const found = source.namesIn(folder).find((name) => name.toLowerCase() === "skill.md");
  if (!found) return false;
  const file = source.locate(join(folder, found));
  const document = await readDocument(file);
  const byFolder = dirname(file) === source.root ? source.name : basename(dirname(file));
  await addSkill(source, file, (source.kind === "plugin" && document.fields.get("name")) || byFolder, document);
  return true;
}

/** Reads the skill in `folder`, or else those in the folders directly below it. */
export function readSkills(source: Source, folder: string): Promise<void> {
  return source.attempt(folder, async () => {
    if (await readSkill(source, folder)) return;
    for (const path of source.namesIn(folder).map((name) => join(folder, name))) {
      await source.attempt(path, () => statSync(source.locate(path)).isDirectory() && readSkill(source, path));
    }
  });
}

/** Visits a Markdown file, or those below a folder, each with the folders that lead to it and its own name. */
function visitMarkdown(
  source: Source,
  path: string,
  visit: (file: string, names: string[], document: Document) => Promise<void>,
  trail: string[] = [],
): Promise<void> {
  return source.attempt(relative(source.root, join(source.root, path)), async () => {
    const file = source.locate(path);
    if (MARKDOWN.test(path)) {
      const names = (trail.length > 0 ? trail : [basename(path)]).map((name) => name.replace(MARKDOWN, ""));
      return visit(file, names, await readDocument(file));
    }
    if (!statSync(file, { throwIfNoEntry: false })?.isDirectory()) return;
    if (trail.length > LIMITS.folderDepth) throw new Error(`it lies more than ${LIMITS.folderDepth} folders deep`);
    for (const name of source.namesIn(path)) await visitMarkdown(source, join(path, name), visit, [...trail, name]);
  });
}

/** `git/sync.md` becomes `/git:sync`. */
export function readCommands(source: Source, path: string): Promise<void> {
  return visitMarkdown(source, path, (file, names, document) => addSkill(source, file, names.join(":"), document));
}

export function readAgents(source: Source, path: string): Promise<void> {
  return visitMarkdown(source, path, async (file, names, document) => {
    const { data, body } = document;
    // Without front matter it is a note that is kept beside the agents.
    if (data.size === 0 && (source.kind !== "plugin" || /^readme$/i.test(names.join()))) return;
    const said = readAgentFields(document);
    const folders = source.kind === "plugin" ? names.slice(0, -1) : [];
    const name = source.scoped([...folders, said.name ?? names.at(-1)].join(":"));
    noteUnsupported(source, document, UNSUPPORTED_IN_AGENTS, "an agent");
    const mode = String(fieldOf(document, "permissionMode") ?? "plan");
    if (mode.toLowerCase() !== "plan") source.unsupported.add(`the permissionMode ${oneLine(mode, 40)} of an agent`);
    // Claude Code does not run them for a plugin either.
    if (source.kind === "plugin") noteUnsupported(source, document, ["hooks"], "a plugin's agent");
    else await readHooks(source, file, data.get("hooks"), { agent: name });
    source.agents.push({
      ...said,
      name,
      file,
      source,
      body,
      description: oneLine(descriptionOf(document), LIMITS.descriptionCharacters),
    });
  });
}
