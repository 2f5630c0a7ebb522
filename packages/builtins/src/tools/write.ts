import type { ToolCard } from "@pi-host/core";
import * as z from "zod";
import { changeCard } from "../files/change-card.ts";
import { withFileLock } from "../files/locks.ts";
import { displayPath, resolvePath } from "../files/paths.ts";
import { assertNotDiverged } from "../files/text-files.ts";
import { inFormatOf } from "../files/text-format.ts";
import { counted, textResult } from "../support/text.ts";
import type { Workspace } from "./workspace.ts";

const parameters = z.object({ path: z.string().min(1), content: z.string() });

export function registerWrite({ pi, files, limits }: Workspace): void {
  /** What each card showed as the old text. The user may save the file again while they are being asked. */
  const shown = new Map<string, string | undefined>();
  pi.on("turn_end", () => shown.clear());

  pi.registerTool({
    name: "write",
    executionMode: "sequential",
    description: "Creates a text file, with any missing folders, or replaces all of its content.",
    parameters,
    // Not idempotent: run again after a crash, it would overwrite what the user has changed since.
    annotations: { destructiveHint: true },
    async card({ path: given, content }, { signal }): Promise<ToolCard> {
      const path = resolvePath(pi, given);
      const before = await files.open(path, signal).catch(() => undefined);
      shown.set(path, before?.text);
      return {
        kind: "edit",
        title: `Write ${displayPath(pi, path)}`,
        ...changeCard(path, before?.text, content, limits),
      };
    },
    execute(_id, { path: given, content }, signal) {
      const path = resolvePath(pi, given);
      return withFileLock(path, async () => {
        const before = await files.open(path, signal);
        const wasShown = shown.get(path);
        if (shown.delete(path) && wasShown !== before?.text) {
          throw new Error(`Nothing was written: ${path} changed while the call waited. Read it again first.`);
        }
        assertNotDiverged(path, before);
        if (before?.isUtf8 === false && content.includes("\uFFFD")) {
          throw new Error(`Nothing was written: ${path} is not UTF-8, and each \uFFFD would replace its real bytes.`);
        }
        const text = inFormatOf(before?.text ?? "", content);
        signal.throwIfAborted();
        await files.save(path, text, before);
        const size = counted(Buffer.byteLength(text), "byte");
        const recoded = before?.isUtf8 === false ? " It was in another encoding, and is now UTF-8." : "";
        return {
          ...textResult(`${before ? "Replaced" : "Created"} ${displayPath(pi, path)} (${size}).${recoded}`),
          card: changeCard(path, before?.text, text, limits),
        };
      });
    },
  });
}
