/** Every bound of the plugin host. */
export interface Limits {
  readonly activationMs: number;
  readonly handlerMs: number;
  readonly barrierMs: number;
  /** For all of a session's cleanups together. */
  readonly cleanupMs: number;
  readonly clientServers: number;
  /** Events that may wait for one slow observer of a streaming hook. Later ones skip that observer. */
  readonly streamBacklog: number;
  /** Past either budget, `auto` tools are deferred. Built-in tools do not count. */
  readonly toolBudget: number;
  readonly toolTokenBudget: number;
  /** The most tools that providers accept in a request. */
  readonly declaredTools: number;
  /** How deep tools may call tools. */
  readonly toolCallDepth: number;
}

export const DEFAULT_LIMITS: Limits = {
  activationMs: 10_000,
  handlerMs: 30_000,
  barrierMs: 30_000,
  cleanupMs: 5_000,
  clientServers: 256,
  streamBacklog: 10_000,
  toolBudget: 64,
  toolTokenBudget: 8_000,
  declaredTools: 128,
  toolCallDepth: 8,
};
