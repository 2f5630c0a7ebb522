import type { ProcessScope } from "@pi-host/core";
import type { TriedCall } from "@pi-host/core/host";
import { readRegularFile } from "@pi-host/support/regular-file";
import { MASK } from "@pi-host/support/secret-mask";
import { filesOf, type Subject } from "./subject.ts";

const MAX_FILE_BYTES = 16 * 1024 * 1024;

function textOf(path: string): string {
  try {
    return readRegularFile(path, MAX_FILE_BYTES).toString();
  } catch {
    return "";
  }
}

/** Whether a call would put the mask that the model has seen for a secret into a file. */
export function writesMask({ input }: TriedCall, subject: Subject, scope: ProcessScope): boolean {
  const written = filesOf(subject).filter(({ access }) => access === "edit");
  if (written.length === 0 || !JSON.stringify(input).includes(MASK)) return false;
  const texts = written.map(({ file }) => textOf(file.real));
  const { hasMaskedKey } = scope;
  if (texts.some((text) => scope.redactKeys(text) !== text)) return true;
  // In a file that has the word already, it is ordinary text.
  return hasMaskedKey && !texts.some((text) => text.includes(MASK));
}
