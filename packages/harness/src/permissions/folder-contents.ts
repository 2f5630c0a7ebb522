import { dirname } from "node:path";
import { type Guards, MAX_INSPECTION_MS } from "./shell/inspect-line.ts";
import type { FileUse } from "./shell/line-files.ts";
import { walk } from "./shell/walks.ts";
import type { Subject } from "./subject.ts";

/** They are large, and hardly what a tool is sent for unless the call names them. */
const PASSED_OVER = [".git", "node_modules"];

/** The same call, with the guarded files that lie in its own folders. */
export async function withFolderContents(subject: Subject, guards: Guards): Promise<Subject> {
  const { folders, isGuessed } = subject;
  const deadline = AbortSignal.timeout(MAX_INSPECTION_MS);
  const reached: FileUse[] = [];
  let isUnchecked = false;
  for (const { access, file: root } of folders) {
    // An argument `/` is more often a part of an address.
    if (isGuessed && dirname(root.real) === root.real) continue;
    for await (const files of walk(root, { enters: (name) => !PASSED_OVER.includes(name) })) {
      const guarded = files.filter(
        (file) => guards.guardsRead(file) || (access === "edit" && guards.guardsEdit?.(file)),
      );
      for (const file of guarded) reached.push({ access, file, isGuess: true, isReached: true });
      if (isGuessed && reached[0]) return { ...subject, heldFile: reached[0].file };
      isUnchecked ||= deadline.aborted;
      if (isUnchecked) break;
    }
  }
  return { ...subject, ownFiles: [...subject.ownFiles, ...reached], isUnchecked };
}
