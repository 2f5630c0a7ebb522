import type { Dirent } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { withRealSpelling } from "../files/look-alikes.ts";
import { displayPath, resolvePath, unlessMissing } from "../files/paths.ts";
import { withKnownArguments } from "../support/arguments.ts";
import { counted, textResult } from "../support/text.ts";
import { resultLimit } from "./result-limit.ts";
import type { Workspace } from "./workspace.ts";

const parameters = z.object({
  path: z.string().optional().describe("Default: the working folder"),
  limit: z.number().min(1).optional().describe("The most entries to list"),
});

async function nameOf(entry: Dirent): Promise<string> {
  const target = entry.isSymbolicLink() ? await stat(join(entry.parentPath, entry.name)).catch(() => entry) : entry;
  return target.isDirectory() ? `${entry.name}/` : entry.name;
}

export function registerLs({ pi, limits }: Workspace): void {
  pi.registerTool({
    name: "ls",
    description: "Lists a folder by name, hidden and ignored entries included. Folders end in /.",
    parameters,
    annotations: { readOnlyHint: true },
    effects: ({ path = "." }) => ({ reads: [resolvePath(pi, path)], skipsGuarded: true }),
    prepareArguments: (input) => withRealSpelling(pi, withKnownArguments(parameters, input)),
    card({ path = "." }) {
      const folder = resolvePath(pi, path);
      return { kind: "read", title: `List ${displayPath(pi, folder)}`, locations: [{ path: folder }] };
    },
    async execute(_id, { path = ".", limit: given }, _signal, _onUpdate, ctx) {
      const { limit, needsAll } = resultLimit(given, limits.listedEntries, limits, ctx);
      const folder = resolvePath(pi, path);
      const entries = await readdir(folder, { withFileTypes: true }).catch(unlessMissing);
      if (!entries) throw new Error(`${folder} does not exist or is not a folder.`);
      entries.sort((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1));
      const shown: Dirent[] = [];
      let denied = 0;
      for (const entry of entries) {
        if (shown.length + 1 > limit) break;
        if (pi.getReadPermission(join(folder, entry.name)) === "deny") denied++;
        else shown.push(entry);
      }
      const names = await Promise.all(shown.map(nameOf));
      const left = entries.length - names.length - denied;
      if (left > 0 && needsAll) throw new Error(`${folder} has too many entries to list.`);
      const notes = [
        left > 0 && `${counted(left, "more entry", "more entries")}. Raise limit to see them.`,
        denied > 0 && `Left out ${counted(denied, "denied entry", "denied entries")}.`,
      ].filter(Boolean);
      const note = notes.length > 0 ? `\n\n[${notes.join(" ")}]` : "";
      return textResult(names.join("\n") + note || "The folder is empty.");
    },
  });
}
