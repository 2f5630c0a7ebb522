import type { ExtensionContext, PlannedCard } from "@pi-host/core";
import { withFileLock } from "@pi-host/support/file-lock";
import { encodeText, inFormatOf } from "@pi-host/support/text-format";
import * as z from "zod";
import { changeCard } from "../files/change-card.ts";
import { displayPath, resolvePath } from "../files/paths.ts";
import { reformatting } from "../files/reformatting.ts";
import type { Knowledge } from "../files/seen-files.ts";
import { assertNotDiverged, damageOf, type TextFile } from "../files/text-files.ts";
import { withKnownArguments } from "../support/arguments.ts";
import { counted, textResult } from "../support/text.ts";
import type { Workspace } from "./workspace.ts";

const parameters = z.object({ path: z.string().min(1), content: z.string() });

const UNSEEN: Readonly<Record<Exclude<Knowledge, "whole">, string>> = {
  none: "exists, and you have not read it. Read it first, or use edit.",
  part: "holds text that you have not seen. Read all of it first, or use edit.",
  outdated: "has changed since you last saw it. Read it again first.",
};

export function registerWrite({ pi, files, limits, seen }: Workspace): void {
  /** Why the file may not be replaced. */
  function refusal(path: string, before: TextFile | undefined, ctx: ExtensionContext): string | undefined {
    const knowledge = before ? seen.knowledgeOf(path, before.text, ctx) : "whole";
    if (knowledge === "whole") return undefined;
    if (before?.text.includes("\0")) return `Nothing was written: ${path} is binary. Remove it with bash first.`;
    return `Nothing was written: ${path} ${UNSEEN[knowledge]}`;
  }

  pi.registerTool({
    name: "write",
    executionMode: "sequential",
    description: "Creates a text file, with any missing folders, or replaces one that you have read whole.",
    parameters,
    // Not idempotent: run again after a crash, it would overwrite what the user has changed since.
    annotations: { readOnlyHint: false, destructiveHint: true },
    prepareArguments: (input) => withKnownArguments(parameters, input),
    effects: ({ path }) => ({ writes: [resolvePath(pi, path)] }),
    async card({ path: given, content }, ctx): Promise<PlannedCard> {
      const path = resolvePath(pi, given);
      const before = await files.open(path, ctx.signal).catch(() => undefined);
      return {
        kind: "edit",
        title: `Write ${displayPath(pi, path)}`,
        ...changeCard(path, before?.text, content, limits),
        failure: refusal(path, before, ctx),
      };
    },
    execute(_id, { path: given, content }, signal, _onUpdate, ctx) {
      const path = resolvePath(pi, given);
      return withFileLock(path, { purpose: "change", home: pi.home, signal }, async () => {
        const before = await files.open(path, signal);
        assertNotDiverged(path, before);
        const refused = refusal(path, before, ctx);
        if (refused) throw new Error(refused);
        if (before?.isIntact === false && content.includes("\uFFFD")) {
          throw new Error(
            `Nothing was written: ${path} is ${damageOf(before)}, and each \uFFFD would replace its real bytes.`,
          );
        }
        const text = inFormatOf(before?.text ?? "", content);
        signal.throwIfAborted();
        const saved = await files.save(path, text, before);
        const { note, isComplete } = await reformatting(text, saved, limits);
        const size = counted(encodeText(text, before?.encoding ?? "utf-8").length, "byte");
        const recoded =
          before?.isIntact === false && before.encoding === "utf-8"
            ? " It was in another encoding, and is now UTF-8."
            : "";
        return {
          ...textResult(`${before ? "Replaced" : "Created"} ${displayPath(pi, path)} (${size}).${recoded}${note}`),
          card: changeCard(path, before?.text, saved, limits),
          details: seen.note(path, isComplete ? saved : text, ctx),
        };
      });
    },
  });
}
