import type { Disposer, ExtensionAPI, ExtensionContext, ToolResult } from "@pi-host/core";
import type { SandboxLimits } from "../limits.ts";
import type { Grants } from "./grants.ts";

/** The extension that a sandbox runs, and the real `pi` that acts for it. */
export interface Subject {
  readonly pi: ExtensionAPI;
  readonly name: string;
  readonly dir: string;
  readonly limits: SandboxLimits;
  readonly grants: Grants;
}

/** What the host lends to one call into the guest, until that call returns. */
export interface Loan {
  readonly ctx?: ExtensionContext;
  readonly signal?: AbortSignal;
  readonly onUpdate?: (partial: ToolResult) => void;
}

/** A request of the guest, as an operation sees it. */
export interface Request {
  readonly args: readonly unknown[];
  /** That of the call which made the request. Absent once that call has returned. */
  readonly loan?: Loan;
  /** The `ctx` of the latest call, which stands in for one that the guest has kept. */
  readonly latestContext?: ExtensionContext;
}

/** A request that outlasts its answer: a task or a registration. */
export interface LastingRequest extends Request {
  readonly handle: number;
  /** Aborts when the guest lets go, or the sandbox stops. */
  readonly signal: AbortSignal;
  /** Runs the guest's callback. It rejects once the sandbox has stopped. */
  callback(payload?: unknown, loan?: Loan): Promise<unknown>;
  /** Runs it without waiting. An error is reported as a stray one. */
  emit(payload?: unknown): void;
}

/** What the guest may ask for, under the member's name in the permission table. */
export type Operation = {
  /** Its permission depends on its arguments, so it asks `Grants` itself. For all others that is done beforehand. */
  readonly checksTarget?: true;
} & (
  | { query(request: Request): unknown }
  | { task(request: LastingRequest): Promise<unknown> }
  | { register(request: LastingRequest): Disposer }
);

export type Operations = Readonly<Record<string, Operation>>;
