// The process that holds sandbox-runtime for one session. The library keeps its state in modules, handles signals, and
// puts stub files into its working folder, so it runs here, in an empty one.

import { SandboxManager } from "@anthropic-ai/sandbox-runtime";
import type { FromRuntime, ToRuntime } from "./messages.ts";
import { createWrapper, removeAll } from "./wrapper.ts";

const [folder = "", bwrapPath, socatPath] = process.argv.slice(2);
const verdicts = new Map<number, (isAllowed: boolean) => void>();
let questions = 0;

function send(message: FromRuntime): void {
  if (process.connected) process.send?.(message, () => {});
}

async function answer(id: string, work: () => Promise<string | undefined>): Promise<void> {
  try {
    send({ type: "answer", id, line: await work() });
  } catch (error) {
    send({ type: "answer", id, error: error instanceof Error ? error.message : String(error) });
  }
}

async function mayReach({ host, port }: { host: string; port?: number }) {
  const question = ++questions;
  const isAllowed = await new Promise<boolean>((resolve) => {
    verdicts.set(question, resolve);
    send({ type: "question", question, host, port });
  });
  verdicts.delete(question);
  return isAllowed || ({ allow: false, reason: "not a listed host" } as const);
}

/** The library names a command by its id in base64. */
function reportStops(): void {
  const store = SandboxManager.getSandboxViolationStore();
  store.subscribe((violations) => {
    const { encodedCommand = "", line } = violations.at(-1) ?? {};
    const what = line?.replace(/^deny \S+ /, "");
    if (what) send({ type: "stopped", id: Buffer.from(encodedCommand, "base64").toString(), what });
  });
}

async function start(): Promise<undefined> {
  // It asks for ripgrep, for a search of its working folder that we do not need.
  const ripgrep = { command: "true" };
  const filesystem = { allowWrite: [], denyWrite: [], denyRead: [] };
  const network = { allowedDomains: [], deniedDomains: [] };
  await SandboxManager.initialize({ network, filesystem, ripgrep, bwrapPath, socatPath }, mayReach);
  // Without its filter, a command could use Docker's socket or the desktop's.
  if (SandboxManager.checkDependencies().warnings.some((warning) => warning.startsWith("seccomp"))) {
    throw new Error(`Unix sockets cannot be blocked on ${process.arch}`);
  }
  reportStops();
}

const wrap = createWrapper(folder, { bwrapPath, socatPath });
process.on("message", (message: ToRuntime) => {
  if (message.type === "verdict") verdicts.get(message.question)?.(message.isAllowed);
  else void answer(message.id, () => wrap(message.id, message.mounts));
});
process.on("exit", () => {
  try {
    removeAll(folder);
  } catch {
    // The library's own handler comes next.
  }
});
for (const event of ["disconnect", "SIGTERM"]) process.on(event, () => process.exit());
await answer("start", start);
