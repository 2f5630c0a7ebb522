import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { oneLine } from "@pi-host/core";
import { readSkillFields } from "@pi-host/support/agent-files";
import { ourToolName } from "@pi-host/support/claude-tools";
import { parseDocument } from "@pi-host/support/front-matter";
import { fillSkill } from "@pi-host/support/template-arguments";
import type { Limits } from "../limits.ts";
import { escapeHtml } from "../support/markup.ts";
import { type FileCommand, toCommandWord } from "./file-command.ts";
import { isMarkdown, namesIn } from "./markdown-files.ts";

const isSkillFile = (name: string): boolean => name.toLowerCase() === "skill.md";

/** The skills at a path: that file, or each `SKILL.md` below that folder and the Markdown files directly in it. */
export function findSkills(root: string, limits: Limits): string[] {
  const visited = new Set<string>();
  function search(path: string, depth: number): string[] {
    const names = namesIn(path).filter((name) => !name.startsWith(".") && name !== "node_modules");
    if (names.length === 0) return depth <= 1 && isMarkdown(path) ? [path] : [];
    const skillFile = names.find(isSkillFile);
    if (skillFile) return [join(path, skillFile)];

    // Installers link skills into place, so links are followed, and may form a loop.
    const folder = realpathSync.native(path);
    if (visited.has(folder) || depth >= limits.skillFolderDepth) return [];
    visited.add(folder);
    return names.flatMap((name) => search(join(path, name), depth + 1));
  }
  return search(root, 0);
}

/** Resolves to nothing for a loose file without a description, such as a README beside the skills. */
export async function parseSkill(path: string, text: string, limits: Limits): Promise<FileCommand | undefined> {
  const document = await parseDocument(text);
  const { fields, body } = document;
  const hasFolder = isSkillFile(basename(path));
  const description = fields.get("description");
  if (description === undefined) {
    if (hasFolder) throw new Error("a skill needs a description in its front matter");
    return undefined;
  }

  const name = toCommandWord(fields.get("name") ?? basename(hasFolder ? dirname(path) : path.replace(/\.md$/i, "")));
  const { argumentHint = "[request]", disallowedTools, forModel, forUser } = readSkillFields(document);
  const opening = `<skill name="${escapeHtml(name)}" location="${escapeHtml(path)}">`;
  return {
    name: `skill:${name}`,
    path,
    description: oneLine(description, limits.skillDescriptionCharacters),
    argumentHint,
    offeredAs: forModel ? name : undefined,
    isHidden: !forUser,
    denies: disallowedTools.map((rule) => (rule.includes("(") ? rule : ourToolName(rule))),
    expand(args) {
      const { text, rest } = fillSkill(body, args);
      return `${opening}\nIts relative paths start at ${dirname(path)}.\n\n${text}\n</skill>\n\n${rest}`.trim();
    },
  };
}

/** The prompt section that lists the skills. Their instructions stay out until the model reads one. */
export function describeSkills(commands: Iterable<FileCommand>): string {
  const lines = [...commands]
    .filter(({ offeredAs }) => offeredAs !== undefined)
    .map(({ offeredAs, path, description }) => `- ${offeredAs} (${path}): ${description}`);
  if (lines.length === 0) return "";
  const lead = "When a task fits a skill, read its file first and follow it. Its relative paths start at its folder.";
  return `# Skills\n\n${lead}\n\n${lines.sort().join("\n")}`;
}
