import type { Usage } from "@pi-host/core";
import type { Agent } from "../agent/agent.ts";
import type { Budget } from "../agent/budget.ts";
import type { ChatModel } from "../models/model.ts";
import type { Child } from "./child.ts";

/** The conversation from which a child or a completion was started. */
export interface Parent {
  readonly agent: Agent;
  /** Absent when it works in the session's folder. */
  readonly cwd?: string;
  /** Its running children, which end before it does. The main conversation's end with the prompt. */
  readonly children?: Set<Child>;
  /** Whether it, or a child above it, has reached its `maxCost`. */
  readonly isSpent?: boolean;
  /** Counts what has been stored of a request that it or its work made. */
  spend(usage: Usage): void;
}

export interface ChildrenParts {
  readonly main: Parent;
  readonly closing: AbortSignal;
  /** That of the prompt which is being answered. */
  budget(): Budget | undefined;
  /** Throws for a model that is unknown or has no key. */
  findModel(id: string): Promise<ChatModel>;
}
