import { errorMessage, type PlannedCard } from "@pi-host/core";
import { withFileLock } from "@pi-host/support/file-lock";
import * as z from "zod";
import { changeCard } from "../files/change-card.ts";
import { withRealSpelling } from "../files/look-alikes.ts";
import { displayPath, resolvePath } from "../files/paths.ts";
import { reformatting } from "../files/reformatting.ts";
import { applyReplacements, type Edited, type Replacement } from "../files/replacements.ts";
import { assertNotDiverged, damageOf, type TextFile } from "../files/text-files.ts";
import { withKnownArguments } from "../support/arguments.ts";
import { counted, textResult } from "../support/text.ts";
import type { Workspace } from "./workspace.ts";

const parameters = z.object({
  path: z.string().min(1),
  edits: z.array(z.object({ oldText: z.string(), newText: z.string(), replaceAll: z.boolean().optional() })).min(1),
});

/** Models also give one edit without its list, or the list as JSON text. */
function repairEdits(input: unknown): unknown {
  if (typeof input !== "object" || input === null) return input;
  const { oldText, newText, replaceAll, edits = [], ...rest } = input as Record<string, unknown>;
  const isLoose = oldText !== undefined || newText !== undefined;
  if (!isLoose && replaceAll !== undefined) return input;
  const loose = isLoose ? [{ oldText, newText, ...(replaceAll !== undefined && { replaceAll }) }] : [];
  try {
    return { ...rest, edits: [typeof edits === "string" ? JSON.parse(edits) : edits, loose].flat() };
  } catch {
    return input;
  }
}

export function registerEdit({ pi, files, limits, seen }: Workspace): void {
  async function plan(
    path: string,
    edits: readonly Replacement[],
    signal: AbortSignal,
  ): Promise<Edited & { before: TextFile }> {
    const file = await files.open(path, signal);
    if (!file) throw new Error(`${path} does not exist. Create it with write.`);
    if (!file.isIntact) {
      throw new Error(
        `Nothing was changed: ${path} is ${damageOf(file)}, and an edit would damage it. Change it with bash.`,
      );
    }
    assertNotDiverged(path, file);
    try {
      // This runs before the user is asked, too.
      const edited = applyReplacements(file.text, edits, { mayQuote: pi.getReadPermission(path) === "allow" });
      if (edited.text === file.text) throw new Error("newText is the same as oldText.");
      return { ...edited, before: file };
    } catch (error) {
      throw new Error(`Nothing was changed in ${displayPath(pi, path)}: ${errorMessage(error)}`);
    }
  }

  pi.registerTool({
    name: "edit",
    executionMode: "sequential",
    description:
      "Replaces parts of a text file. Each oldText must occur exactly once in the file as it is before the call, " +
      "unless replaceAll is set, and must not overlap another. Either all edits apply or none does.",
    parameters,
    annotations: { readOnlyHint: false, destructiveHint: true },
    effects: ({ path }) => ({ writes: [resolvePath(pi, path)] }),
    prepareArguments: (input) => withRealSpelling(pi, withKnownArguments(parameters, repairEdits(input))),
    async card({ path: given, edits }, { signal }): Promise<PlannedCard> {
      const path = resolvePath(pi, given);
      const change = await plan(path, edits, signal).then(
        ({ before, text }) => changeCard(path, before.text, text, limits),
        (error: unknown) => ({
          locations: [{ path }],
          diffs: edits.map(({ oldText, newText }) => ({ path, oldText, newText })),
          failure: errorMessage(error),
        }),
      );
      return { kind: "edit", title: `Edit ${displayPath(pi, path)}`, ...change };
    },
    execute(_id, { path: given, edits }, signal, _onUpdate, ctx) {
      const path = resolvePath(pi, given);
      return withFileLock(path, { purpose: "change", home: pi.home, signal }, async () => {
        const { before, text, places } = await plan(path, edits, signal);
        signal.throwIfAborted();
        const saved = await files.save(path, text, before);
        const { note, isComplete } = await reformatting(text, saved, limits);
        const spread = edits.some(({ replaceAll }) => replaceAll) ? `, in ${counted(places, "place")}` : "";
        // An edit does not show the rest of the file.
        const isKnown = seen.knowledgeOf(path, before.text, ctx) === "whole";
        return {
          ...textResult(`Applied ${counted(edits.length, "edit")} to ${displayPath(pi, path)}${spread}.${note}`),
          card: changeCard(path, before.text, saved, limits),
          ...(isKnown && { details: seen.note(path, isComplete ? saved : text, ctx) }),
        };
      });
    },
  });
}
