import type { JsonRecord } from "./json-lines.ts";

/** A mode was once stored as three fields, of which `mode` was what it acted as. */
function withChosenMode(record: JsonRecord): JsonRecord {
  if (record.type !== "session_state" || typeof record.mode !== "string") return record;
  const { mode, modeId, modeOwner, ...rest } = record;
  return { ...rest, chosenMode: { id: modeId ?? mode, permissions: mode, owner: modeOwner ?? undefined } };
}

/** Oldest first. Each leaves alone what it does not concern. */
const MIGRATIONS: readonly ((record: JsonRecord) => JsonRecord)[] = [withChosenMode];

/** A line of a session file in today's shape. The file stays as it is, and no other code knows an earlier shape. */
export function migrated(record: JsonRecord): JsonRecord {
  return MIGRATIONS.reduce((current, migrate) => migrate(current), record);
}
