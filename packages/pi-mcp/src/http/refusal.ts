import { oneLine } from "@pi-host/core";
import type { Secrets } from "../server/secrets.ts";
import { parseJson, recordOf, textOf } from "../support/json.ts";

const DETAIL_SHOWN = 300;

/** What the body of an HTTP error says, in one line without secrets. A web page says nothing. */
export function detailOf(body: string, secrets: Secrets): string {
  const detail = textOf(recordOf(recordOf(parseJson(body)).error).message) ?? (/^\s*</.test(body) ? "" : body);
  return oneLine(secrets.scrub(detail), DETAIL_SHOWN);
}
