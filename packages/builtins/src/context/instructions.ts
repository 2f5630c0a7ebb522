import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { ExtensionAPI } from "@pi-host/core";
import { ancestry } from "@pi-host/support/ancestry";
import { canonicalPath, expandHome, isInside } from "@pi-host/support/paths";
import { foldersUpToProject, mainCheckoutOf, projectOf } from "@pi-host/support/project";
import { formatBytes } from "@pi-host/support/text";
import { userHome } from "../files/paths.ts";
import type { Limits } from "../limits.ts";
import { escapeHtml } from "../support/markup.ts";
import { importsIn } from "./imports.ts";
import { isMarkdown, type MarkdownFiles, namesIn } from "./markdown-files.ts";
import { userFolders } from "./places.ts";

/** In each folder the first of these that has text counts, in any letter case. */
const NAMES = ["agents.override.md", "agents.md", "claude.md"];

/** An instructions file, with the files that it imports. */
export interface Instructions {
  readonly path: string;
  readonly text: string;
  readonly imports: readonly Instructions[];
  /** It is given only while the model may read it. Rules can come after the file was loaded. */
  readonly needsPermission: boolean;
}

/** The loading of one folder's instructions. */
export interface Loading {
  readonly pi: ExtensionAPI;
  readonly limits: Limits;
  readonly files: MarkdownFiles;
  /** The folder that imports stay in. The user's own files have none. */
  readonly boundary: string | undefined;
}

/** The paths in a folder that may be its instructions, the preferred one first. */
export function candidatesIn(folder: string): string[] {
  const names = namesIn(folder);
  return NAMES.flatMap((wanted) => names.filter((name) => name.toLowerCase() === wanted)).map((name) =>
    join(folder, name),
  );
}

export const projectRootOf = (folder: string): string => canonicalPath(projectOf(folder));

/** These files need no trust, so a link in a cloned repository must not carry a key or a password to the model. */
function staysInBounds(target: string, folder: string, boundary: string): boolean {
  if (NAMES.includes(basename(target).toLowerCase()) || isInside(canonicalPath(folder), target)) return true;
  return isMarkdown(target) && isInside(boundary, target);
}

function loadImports({ pi, limits, files, boundary }: Loading, path: string, text: string): Promise<Instructions[]> {
  let room = limits.contextFileBytes;

  function check(file: string, content: string): string {
    const target = realpathSync.native(file);
    if (!isMarkdown(target)) throw new Error("it links to a file that is not Markdown");
    if (boundary && !isInside(boundary, target)) throw new Error(`a project imports only from within ${boundary}`);
    if (pi.getReadPermission(file) !== "allow") throw new Error("it is protected, or a rule keeps it from the model");
    if (Buffer.byteLength(content) > room)
      throw new Error(`${path} imports more than ${formatBytes(limits.contextFileBytes)}`);
    room -= Buffer.byteLength(content);
    return content.trim();
  }

  async function importedBy(importer: string, content: string, depth: number): Promise<Instructions[]> {
    // The imports of a link may lie beside it, or beside its target.
    const folders = [dirname(importer), dirname(canonicalPath(importer))];
    const found: Instructions[] = [];
    for (const written of new Set(importsIn(content))) {
      const file = folders.map((folder) => resolve(folder, expandHome(written, userHome(pi)))).find(existsSync);
      if (!file) continue;
      const imported = await files.load(file, (each) => {
        if (depth > limits.importDepth) throw new Error(`imports go only ${limits.importDepth} files deep`);
        return check(file, each);
      });
      if (!imported) continue;
      found.push({
        path: file,
        text: imported,
        imports: await importedBy(file, imported, depth + 1),
        needsPermission: true,
      });
    }
    return found;
  }
  return importedBy(path, text, 1);
}

export async function instructionsIn(folder: string, loading: Loading): Promise<Instructions | undefined> {
  const { files, boundary } = loading;
  for (const path of candidatesIn(folder)) {
    const target = canonicalPath(path);
    const text = await files.load(path, (content) => {
      if (!boundary || staysInBounds(target, folder, boundary)) return content.trim();
      throw new Error(
        "it links to a file outside its folder that is neither the repository's Markdown nor an instructions file",
      );
    });
    const needsPermission = boundary !== undefined && !NAMES.includes(basename(target).toLowerCase());
    if (text) return { path, text, imports: await loadImports(loading, path, text), needsPermission };
  }
  return undefined;
}

/** What the model is given of a file. Its imports come first, so that the file itself has the last word. */
export function renderInstructions(pi: ExtensionAPI, { path, text, imports, needsPermission }: Instructions): string[] {
  if (needsPermission && pi.getReadPermission(path) !== "allow") return [];
  const own = `<instructions path="${escapeHtml(path)}">\n${text}\n</instructions>`;
  return [...imports.flatMap((each) => renderInstructions(pi, each)), own];
}

/** The folders whose instructions are in the system prompt, from the most general to the most particular. */
export function openingFolders(pi: ExtensionAPI): Set<string> {
  const top = projectOf(pi.cwd);
  const main = mainCheckoutOf(top);
  // A worktree inside its repository has its own copy of the repository's instructions.
  const isCopied = (folder: string): boolean => canonicalPath(folder) === main && candidatesIn(top).length > 0;
  const above = ancestry(top)
    .filter((folder) => !isCopied(folder))
    .reverse();
  const within = foldersUpToProject(pi.cwd).reverse();
  return new Set([...userFolders(pi).reverse(), ...above, ...within, ...pi.additionalDirectories]);
}

/** The prompt section of AGENTS.md and CLAUDE.md files. */
export async function loadInstructions(
  pi: ExtensionAPI,
  limits: Limits,
  files: MarkdownFiles,
): Promise<string | (() => string)> {
  const own = userFolders(pi);
  const found: Instructions[] = [];
  for (const folder of openingFolders(pi)) {
    if (candidatesIn(folder).length === 0) continue;
    const boundary = own.includes(folder) ? undefined : projectRootOf(folder);
    const instructions = await instructionsIn(folder, { pi, limits, files, boundary });
    if (instructions) found.push(instructions);
  }
  if (found.length === 0) return "";
  const lead = "Follow these instructions from the user and the project. Where two disagree, the later one holds.";
  return () => ["# Instructions", lead, ...found.flatMap((each) => renderInstructions(pi, each))].join("\n\n");
}
