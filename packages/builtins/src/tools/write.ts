import type { PlannedCard } from "@pi-host/core";
import { withFileLock } from "@pi-host/support/file-lock";
import { encodeText, inFormatOf } from "@pi-host/support/text-format";
import * as z from "zod";
import { changeCard } from "../files/change-card.ts";
import { displayPath, resolvePath } from "../files/paths.ts";
import { assertNotDiverged, damageOf } from "../files/text-files.ts";
import { counted, textResult } from "../support/text.ts";
import type { Workspace } from "./workspace.ts";

const parameters = z.object({ path: z.string().min(1), content: z.string() });

const unseenChange = (path: string): string =>
  `Nothing was written: ${path} has changed since you last saw it. Read it again first.`;

export function registerWrite({ pi, files, limits, seen }: Workspace): void {
  /** What each card showed as the old text. The user may save the file again while they are being asked. */
  const shown = new Map<string, string | undefined>();
  pi.on("turn_end", () => shown.clear());

  pi.registerTool({
    name: "write",
    executionMode: "sequential",
    description: "Creates a text file, with any missing folders, or replaces all of its content.",
    parameters,
    // Not idempotent: run again after a crash, it would overwrite what the user has changed since.
    annotations: { readOnlyHint: false, destructiveHint: true },
    effects: ({ path }) => ({ writes: [resolvePath(pi, path)] }),
    async card({ path: given, content }, ctx): Promise<PlannedCard> {
      const path = resolvePath(pi, given);
      const before = await files.open(path, ctx.signal).catch(() => undefined);
      shown.set(path, before?.text);
      return {
        kind: "edit",
        title: `Write ${displayPath(pi, path)}`,
        ...changeCard(path, before?.text, content, limits),
        ...(before && seen.hasChanged(path, before.text, ctx) && { failure: unseenChange(path) }),
      };
    },
    execute(_id, { path: given, content }, signal, _onUpdate, ctx) {
      const path = resolvePath(pi, given);
      return withFileLock(path, { purpose: "change", home: pi.home, signal }, async () => {
        const before = await files.open(path, signal);
        const wasShown = shown.get(path);
        if (shown.delete(path) && wasShown !== before?.text) {
          throw new Error(`Nothing was written: ${path} changed while the call waited. Read it again first.`);
        }
        assertNotDiverged(path, before);
        if (before && seen.hasChanged(path, before.text, ctx)) throw new Error(unseenChange(path));
        if (before?.isIntact === false && content.includes("\uFFFD")) {
          throw new Error(
            `Nothing was written: ${path} is ${damageOf(before)}, and each \uFFFD would replace its real bytes.`,
          );
        }
        const text = inFormatOf(before?.text ?? "", content);
        signal.throwIfAborted();
        await files.save(path, text, before);
        const size = counted(encodeText(text, before?.encoding ?? "utf-8").length, "byte");
        const recoded =
          before?.isIntact === false && before.encoding === "utf-8"
            ? " It was in another encoding, and is now UTF-8."
            : "";
        return {
          ...textResult(`${before ? "Replaced" : "Created"} ${displayPath(pi, path)} (${size}).${recoded}`),
          card: changeCard(path, before?.text, text, limits),
          details: seen.note(path, text, ctx),
        };
      });
    },
  });
}
