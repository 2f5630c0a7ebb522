import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { InstantModel } from "../rig/model.ts";
import { startPiHost } from "../rig/pi-host.ts";
import { serverEntry } from "../rig/programs.ts";
import type { Scratch } from "../rig/scratch.ts";
import { Session } from "../rig/session.ts";

const SESSIONS = "home/.pi-host/sessions";

/** A session that the command itself wrote, to make larger stores from. */
export interface Specimen {
  readonly id: string;
  readonly header: string;
  /** Those of one prompt with one MCP call. */
  readonly entries: readonly string[];
  readonly title: string;
}

export async function recordSession(scratch: Scratch, model: InstantModel): Promise<Specimen> {
  await using place = await startPiHost(scratch, model);
  const session = await Session.open(place, [serverEntry("bare")]);
  await session.callServer();
  await session.close();
  const read = (path: string): string => readFileSync(join(scratch.root, SESSIONS, path), "utf8");
  const [header = "", ...lines] = read(`${session.id}.jsonl`).trim().split("\n");
  const entries = lines.filter((line) => ["message", "tool_intent"].includes(JSON.parse(line).type));
  return { id: session.id, header, entries, title: read(`${session.id}/title.json`) };
}

/** Stores a session of `length` entries that repeats the specimen's prompt. */
export function storeCopy(scratch: Scratch, specimen: Specimen, length: number, id: string = randomUUID()): void {
  const entries = Array.from({ length }, (_, index) => {
    const prompt = Math.floor(index / specimen.entries.length);
    const line = specimen.entries[index % specimen.entries.length]?.replace(/"call_\d+"/g, `"stored_${prompt}"`);
    return JSON.stringify({ ...JSON.parse(line ?? ""), id: `e${index}`, parentId: index > 0 ? `e${index - 1}` : null });
  });
  scratch.write(`${SESSIONS}/${id}.jsonl`, [specimen.header.replace(specimen.id, id), ...entries, ""].join("\n"));
  scratch.write(`${SESSIONS}/${id}/title.json`, specimen.title);
}
