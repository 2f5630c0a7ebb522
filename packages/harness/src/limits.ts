import { DEFAULT_LIMITS, type Limits } from "@pi-host/core/host";

/** Every bound of a session. `limits` in `settings.json` changes any of them. */
export interface HarnessLimits extends Limits {
  /** Over all the text of one result. The rest goes to a file. */
  readonly toolResultBytes: number;
  /** Of those files, for all sessions together. */
  readonly overflowBytes: number;
  readonly overflowDays: number;
  /** Of a result's `details`, and of its card, in the log. */
  readonly storedDetailsBytes: number;
  /** Of one image, in base64. */
  readonly imageBytes: number;
  /** Of an image's longer side. */
  readonly imagePixels: number;
  readonly parallelToolCalls: number;
  readonly turnsPerPrompt: number;
  /** How deep children may start children. */
  readonly childDepth: number;
  readonly runningChildren: number;
  readonly childrenPerPrompt: number;
  /** How long a run whose model has stopped waits for `pi.holdRun`. */
  readonly holdMs: number;
  /** How long a provider may send nothing. */
  readonly modelSilenceMs: number;
  /** Kept of each stream of `pi.exec`. */
  readonly execOutputBytes: number;
  /** What one trust question may cover. */
  readonly trustedFiles: number;
  readonly trustedBytes: number;
  readonly sessionsPerPage: number;
  /** For importing an extension. A first import compiles it and may load Pi, so it is not part of `activationMs`. */
  readonly importMs: number;
  /** How long a sandboxed extension may compute without a pause. */
  readonly sandboxCpuMs: number;
  readonly sandboxMemoryBytes: number;
}

const KIB = 1024;
const MIB = 1024 * KIB;

export const DEFAULT_HARNESS_LIMITS: HarnessLimits = {
  ...DEFAULT_LIMITS,
  toolResultBytes: 50_000,
  overflowBytes: 512 * MIB,
  overflowDays: 30,
  storedDetailsBytes: 1 * MIB,
  imageBytes: 5 * MIB,
  imagePixels: 8_000,
  parallelToolCalls: 16,
  turnsPerPrompt: 1_000,
  childDepth: 3,
  runningChildren: 32,
  childrenPerPrompt: 128,
  holdMs: 600_000,
  modelSilenceMs: 300_000,
  execOutputBytes: 16 * MIB,
  trustedFiles: 50_000,
  trustedBytes: 512 * MIB,
  sessionsPerPage: 50,
  importMs: 60_000,
  sandboxCpuMs: 5_000,
  sandboxMemoryBytes: 128 * MIB,
};
