import { resolveHome, type UsedSession, usedSessions } from "@pi-host/harness/internal";
import { parseArguments } from "../arguments.ts";
import { EXIT } from "../exit-codes.ts";
import { LIMITS } from "../limits.ts";
import { readCount } from "../numbers.ts";
import { jsonDocument, localTime, table } from "../terminal/table.ts";
import { tell } from "../terminal/text.ts";

const OPTIONS = { all: { type: "boolean" }, limit: { type: "string" }, json: { type: "boolean" } } as const;

/** `pi-host sessions`: lists the stored sessions, newest first. */
export async function listSessions(args: string[]): Promise<number> {
  const { all, json, limit: givenLimit } = parseArguments(args, OPTIONS, 0).values;
  const limit = readCount("limit", givenLimit) ?? (json ? undefined : LIMITS.sessionsShown);
  const sessions: UsedSession[] = [];
  let more = false;
  for (const session of usedSessions(process.env, all ? undefined : process.cwd())) {
    more = sessions.length === limit;
    if (more) break;
    sessions.push(session);
  }

  if (json) {
    process.stdout.write(jsonDocument({ sessions, more }));
  } else if (sessions.length === 0) {
    tell(all ? `There is no session in ${resolveHome()}.` : "This folder has no session. --all lists every folder's.");
  } else {
    const rows = sessions.map(({ sessionId, updatedAt, cwd, title = "", isOpen }) => [
      sessionId,
      localTime(updatedAt),
      ...(all ? [cwd] : []),
      `${isOpen ? "(open) " : ""}${title}`,
    ]);
    process.stdout.write(table([["SESSION", "UPDATED", ...(all ? ["FOLDER"] : []), "TITLE"], ...rows]));
    if (more) tell("There are older ones. --limit N lists more.");
  }
  return EXIT.ok;
}
