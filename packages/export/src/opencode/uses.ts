import { resolve } from "node:path";
import { type Json, listOf, recordOf, withoutNulls } from "@pi-host/support/json";
import { asItIs, type OurCall, type Use, withChanges } from "../runtime/uses.ts";

/** Our name for each of opencode's tools, and for those of its arguments that we call otherwise. */
const TOOLS = new Map<string, readonly [string, Record<string, string>?]>([
  ["bash", ["bash"]],
  ["read", ["read", { filePath: "path" }]],
  ["write", ["write", { filePath: "path" }]],
  ["edit", ["edit", { filePath: "path", oldString: "oldText", newString: "newText" }]],
  ["grep", ["grep", { include: "glob" }]],
  ["glob", ["find"]],
  ["list", ["ls"]],
  ["webfetch", ["web_fetch"]],
  ["task", ["task", { subagent_type: "agent" }]],
  ["todowrite", ["todo"]],
]);

function renamed(input: Json, names: readonly (readonly [string, string])[]): Json {
  const byOld = new Map(names);
  return Object.fromEntries(Object.entries(input).map(([key, value]) => [byOld.get(key) ?? key, value]));
}

const FILE_HEADER = /^\s*\*\*\* (Add File|Update File|Delete File|Move to):(.*)$/;

function replacementsIn(lines: readonly string[]): Json[] {
  const hunks = lines.join("\n").split(/^@@.*\n?/m);
  const side = (hunk: string, mark: string): string =>
    hunk
      .split("\n")
      .filter((line) => line.startsWith(" ") || line.startsWith(mark))
      .map((line) => line.slice(1))
      .join("\n");
  return hunks.filter((hunk) => hunk.trim()).map((hunk) => ({ oldText: side(hunk, "-"), newText: side(hunk, "+") }));
}

/** Some models get `apply_patch` in place of `write` and `edit`, and a guard of those two must see its files. */
function callsOfPatch(patch: string): OurCall[] {
  const files: { action: string; path: string; lines: string[] }[] = [];
  for (const line of patch.split("\n")) {
    // Not `.`, which stops at a carriage return.
    const [, action] = FILE_HEADER.exec(line.replace(/[\r\u2028\u2029]/g, " ")) ?? [];
    if (!action) files.at(-1)?.lines.push(line);
    else {
      // A move's changes follow its second header, and belong to both files.
      const lines = action === "Move to" ? (files.at(-1)?.lines ?? []) : [];
      files.push({ action, path: line.slice(line.indexOf(":") + 1).trim(), lines });
    }
  }
  return files.map(({ action, path, lines }) => {
    const edits = replacementsIn(lines);
    if (action === "Update File") return { toolName: "edit", input: { path, edits } };
    return { toolName: "write", input: { path, content: edits.map(({ newText }) => newText).join("\n") } };
  });
}

/** A call of one of opencode's tools, or of an MCP server's. */
export function useOf(tool: string, theirs: Json, cwd: string): Use {
  const patched = tool === "apply_patch" ? callsOfPatch(String(theirs.patchText)) : [];
  if (patched.length > 0) return { calls: patched };
  const [toolName, fields = {}] = TOOLS.get(tool) ?? [];
  if (!toolName) return asItIs(tool, theirs);

  const names = Object.entries(fields);
  let input = renamed(withoutNulls(theirs), names);
  if (toolName === "bash" && typeof input.timeout === "number") input.timeout /= 1000;
  if (toolName === "edit") {
    const { path, ...edit } = input;
    input = { path, edits: [edit] };
  }
  const translate = ({ edits, ...own }: Json): Json => {
    if (listOf(edits).length > 1) throw new Error("an edit has one replacement here");
    if (toolName === "bash" && typeof own.timeout === "number") own.timeout *= 1000;
    const reversed = names.map(([from, to]) => [to, from] as const);
    return renamed({ ...recordOf(listOf(edits)[0]), ...own }, reversed);
  };
  const folder = typeof theirs.workdir === "string" && toolName === "bash" ? resolve(cwd, theirs.workdir) : undefined;
  return {
    calls: [{ toolName, input, cwd: folder }],
    toTheirs: (changed) => withChanges(theirs, translate(input), translate(changed)),
  };
}
