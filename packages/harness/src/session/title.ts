import { type Content, oneLine, type SessionEntry, textOf } from "@pi-host/core";
import { HarnessError } from "../errors.ts";
import { isEditorContext, toContent } from "../log/entries.ts";
import { TITLE_LENGTH } from "../log/pi-threads.ts";
import type { Session } from "./session.ts";

/** The title that a session takes from its first prompt. */
export function titleOf(prompt: readonly Content[], redact: (text: string) => string): string {
  const words = prompt.filter((part) => part.type === "text" && !isEditorContext(part)).slice(0, 1);
  return oneLine(redact(textOf(words)), TITLE_LENGTH);
}

/** A title that the user gave, as it is stored. */
export function checkedTitle(title: string, redact: (text: string) => string): string {
  const line = oneLine(redact(title), TITLE_LENGTH);
  if (line === "") throw new HarnessError("invalid_request", "The title is empty");
  return line;
}

/** The title that a branch takes from its first prompt. It is empty when the branch has no prompt. */
function titleOfBranch(branch: readonly SessionEntry[], redact: (text: string) => string): string {
  for (const entry of branch) {
    if (entry.type === "message" && entry.message.role === "user")
      return titleOf(toContent(entry.message.content), redact);
  }
  return "";
}

/** A prompt that is taken back does not stay as the title. A name that the user gave does. */
export function retitleBeforeMove(session: Session, leafId: string | null): void {
  const { conversation, reader } = session.log;
  const redact = (text: string): string => session.setup.scope.redact(text);
  const current = conversation.title ?? "";
  const next = titleOfBranch(leafId === null ? [] : reader.getBranch(leafId), redact);
  if (next !== current && current === titleOfBranch(reader.getBranch(), redact)) session.setTitle(next);
}
