import type { AgentIdentity, ChildAgent } from "../api/models.ts";
import type { ChildConversation } from "../bridge/model-bridge.ts";
import type { ExtensionIdentity } from "../data/extension.ts";
import { expectArgument } from "../support/schema.ts";

/** A child, as core knows it. */
export class Child {
  readonly identity: AgentIdentity;
  /** Its `ctx.agent`. */
  readonly agent: ChildAgent;
  readonly mayUse: (toolName: string) => boolean;
  /** Absent when it works in the session's folder. */
  readonly cwd?: string;
  /** Set once the host has opened it, which is before any handler hears of it. */
  conversation?: ChildConversation;

  constructor(identity: AgentIdentity, mayUse: (toolName: string) => boolean, cwd?: string) {
    this.identity = Object.freeze(identity);
    this.mayUse = mayUse;
    this.cwd = cwd;
    const send = (text: string): void => {
      expectArgument(typeof text === "string" && text.trim() !== "", "ctx.agent.send takes text");
      this.conversation?.send(text);
    };
    this.agent = Object.freeze({ ...identity, send });
  }
}

/** Whom a hook is fired or a tool is run for. It passes from each piece of work to what that starts. */
export interface Origin {
  /** Absent in the main conversation. */
  readonly child?: Child;
  /** It is a child's work or a completion, which only some handlers hear of. */
  readonly isAside?: boolean;
  /** The extensions whose tools and children led here, outermost first. */
  readonly callers: readonly ExtensionIdentity[];
  /** The handlers that started this work. Calling one of them for it would start the same work again. */
  readonly starters: readonly object[];
  /** It serves a gate or a vote. Those are never skipped, so a child's tool call from here would start another child. */
  readonly isDeciding?: boolean;
}

export const MAIN_CONVERSATION: Origin = { callers: [], starters: [] };
