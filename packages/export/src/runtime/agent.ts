import { type Notice, PiHostError } from "@pi-host/core";
import type { ConversationBridge, Dialogs, ModelBridge } from "@pi-host/core/host";

/** What an adapter gives of one session of its agent. */
export interface Agent {
  readonly id: "claude" | "opencode" | "pi";
  readonly sessionId: string;
  readonly cwd: string;
  notify(notice: Notice): void;
  readonly dialogs?: Dialogs;
  readonly models?: Partial<ModelBridge>;
  /** Without `sessionManager`, the extension's entries are kept in a file of their own. */
  readonly conversation?: Partial<ConversationBridge>;
  /** The agent has a permission step, which the adapter gives the votes to. Otherwise a vote to ask opens a dialog. */
  readonly weighsVotes?: boolean;
}

/** A member of the bridge that this agent has nothing for. */
export function lacking(what: string): () => never {
  return () => {
    throw new PiHostError("unsupported", `An exported extension cannot ${what} in this agent`);
  };
}
