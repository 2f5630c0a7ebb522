// An extension that fails in the way that its session's folder is named for.
import { basename } from "node:path";
import type { ExtensionAPI } from "@pi-host/core";

const fail = (): never => {
  throw new Error("a planned fault");
};
const hang = (): Promise<never> => new Promise(() => {});

export const FAULTS = {
  none: () => {},
  "activation-throws": fail,
  "activation-hangs": hang,
  "observer-throws": (pi) => pi.on("message_update", fail),
  "observer-hangs": (pi) => pi.on("session_start", hang),
  "transform-misshapen": (pi) => pi.on("context", () => ({ messages: 1 }) as never),
  "gate-throws": (pi) => pi.on("tool_call", fail),
  "barrier-throws": (pi) => pi.addTurnBarrier(fail),
  "barrier-hangs": (pi) => pi.addTurnBarrier(hang),
  "timer-throws": (pi) => pi.on("turn_start", () => void setTimeout(fail)),
  "promise-rejects": (pi) => pi.on("turn_end", () => void Promise.resolve().then(fail)),
  "cleanup-throws": (pi) => pi.registerCleanup(fail),
  "cleanup-hangs": (pi) => pi.registerCleanup(hang),
} satisfies Record<string, (pi: ExtensionAPI) => unknown>;

export type Fault = keyof typeof FAULTS;

export async function activate(pi: ExtensionAPI): Promise<void> {
  // Each of these shows in the vitals if the host does not end it.
  const ballast = new Array(10_000).fill(0);
  const timer = setInterval(() => ballast.length, 60_000);
  pi.registerCleanup(() => clearInterval(timer));
  pi.on("agent_start", () => void ballast.length);
  pi.exec("sh", ["-c", "sleep 600; :", pi.cwd]).catch(() => {});
  await FAULTS[basename(pi.cwd) as Fault](pi);
}
