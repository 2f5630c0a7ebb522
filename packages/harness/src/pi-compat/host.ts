import type { ExtensionHost } from "@pi-host/core";
import type { Session } from "../session/session.ts";

/** What the members that only Pi's API has need of a session. It is shared by the session's Pi extensions. */
export interface PiHost {
  readonly session: Session;
  readonly host: ExtensionHost;
}

export function createPiHost(session: Session, host: ExtensionHost): PiHost {
  return { session, host };
}
