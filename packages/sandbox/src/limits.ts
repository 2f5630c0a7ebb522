/** Every bound of one sandbox: one extension in one session. */
export interface SandboxLimits {
  /** Processor time without a rest. Time spent idle earns it back. */
  readonly cpuMs: number;
  readonly memoryBytes: number;
  /** One call's arguments or result, one file, one response, one stream of a program. */
  readonly transferBytes: number;
  /** Registrations, timers and calls in flight, together. */
  readonly handles: number;
  /** Calls into the guest that it has not answered. Past this it is stopped. */
  readonly unansweredCalls: number;
  /** The size of a tool's or a command's definition, which every model request or the editor carries. */
  readonly definitionBytes: number;
  /** Open at once. */
  readonly dialogs: number;
  /** File, network and program calls that run at once. The rest wait. */
  readonly concurrency: number;
  /** Notices, log lines, replies and progress updates, of each kind. The rest are dropped. */
  readonly outputsPerSecond: number;
  /** The length of one notice or log line. */
  readonly lineLength: number;
  /** The longest `timeoutMs` of a handler or a barrier. */
  readonly waitMs: number;
  readonly redirects: number;
  readonly dataDirBytes: number;
  readonly dataDirFiles: number;
}

const MIB = 2 ** 20;

export const SANDBOX_LIMITS: SandboxLimits = {
  cpuMs: 5_000,
  memoryBytes: 128 * MIB,
  transferBytes: 16 * MIB,
  handles: 4_096,
  unansweredCalls: 50_000,
  definitionBytes: 65_536,
  dialogs: 8,
  concurrency: 16,
  outputsPerSecond: 100,
  lineLength: 8_000,
  waitMs: 300_000,
  redirects: 20,
  dataDirBytes: 64 * MIB,
  dataDirFiles: 1_000,
};
