import { fileURLToPath } from "node:url";
import { type CodemodeResult, CodemodeSandbox, type CodemodeTool, loadQuickJSWasm } from "@earendil-works/pi-codemode";
import { DISCOVERY_GLOBALS, discover } from "@earendil-works/pi-codemode/discovery";
import type { Content, ExtensionAPI, ToolContext, ToolOutcome, ToolResult } from "@pi-host/core";
import { textOf } from "@pi-host/core";
import PQueue from "p-queue";
import { ASSETS } from "../assets.ts";
import type { Limits } from "../limits.ts";
import { counted } from "../support/text.ts";
import { catalogOf } from "./catalog.ts";
import { loadStore, saveStore } from "./script-store.ts";

/** What a call resolves to in the script. */
function toScriptValue({ result, isError }: ToolOutcome): object {
  const { content, structuredContent } = result;
  const text = textOf(content);
  if (isError) throw new Error(text || JSON.stringify(structuredContent) || "The call failed.");
  const images = content.filter((part) => part.type === "image");
  return { text, structuredContent, ...(images.length > 0 && { images }) };
}

/** The script's output in order, then its value or its error. Runs of text become one part. */
function toToolResult(outcome: CodemodeResult, stopReason: string | undefined): ToolResult {
  const lastWords: string[] = [];
  if (!outcome.ok) {
    lastWords.push(stopReason ?? `The script failed: ${(outcome.error.stack ?? outcome.error.message).trimEnd()}`);
    if (outcome.calls.length > 0) lastWords.push("What its tool calls had done by then was not undone.");
  } else if (outcome.value !== undefined) {
    lastWords.push(typeof outcome.value === "string" ? outcome.value : JSON.stringify(outcome.value));
  } else if (outcome.output.length === 0) {
    lastWords.push("The script ended without output.");
  }

  const unfinished = outcome.ok ? outcome.calls.filter(({ status }) => status === "cancelled").length : 0;
  if (unfinished > 0) {
    const cancelled = `It ended with ${counted(unfinished, "call")} under way, now cancelled and perhaps partly done.`;
    lastWords.push(`[${cancelled} Await every call, and every async function that makes one.]`);
  }

  const content: Content[] = [];
  for (const item of [...outcome.output, ...lastWords.map((text) => ({ type: "text", text }) as const)]) {
    const last = content.at(-1);
    if (item.type === "image") content.push(item);
    else if (last?.type === "text") last.text += `\n${item.text}`;
    else content.push({ type: "text", text: item.text });
  }
  return { content, isError: !outcome.ok };
}

/** Runs a model's script in QuickJS. Its only way out is `ctx.executeTool`, and so the one path of every tool call. */
export async function runScript(pi: ExtensionAPI, ctx: ToolContext, code: string, limits: Limits): Promise<ToolResult> {
  const catalog = catalogOf(pi.getAllTools().filter(({ active, exposure }) => active && exposure !== "model-only"));
  const calls = new PQueue({ concurrency: limits.parallelScriptCalls });
  const overrun = new AbortController();
  let callCount = 0;

  const tools: CodemodeTool[] = catalog.tools.map(({ name, description }) => ({
    name,
    description,
    async execute(input, { signal }) {
      if (++callCount > limits.scriptCalls) overrun.abort();
      return toScriptValue(await calls.add(() => ctx.executeTool(name, input ?? {}, { signal }), { signal }));
    },
  }));
  const globals: CodemodeTool[] = DISCOVERY_GLOBALS.map((name) => ({
    name,
    spread: true,
    execute(args) {
      // These count too, because they run on the agent's own thread.
      if (++callCount > limits.scriptCalls) overrun.abort();
      overrun.signal.throwIfAborted();
      return discover(catalog, name, args as unknown[]);
    },
  }));
  let threadExit: Promise<void> | undefined;
  const sandbox = new CodemodeSandbox({
    tools,
    globals,
    // The deadline below stands in for the sandbox's own, which would run on while the user is asked.
    timeoutMs: Number.POSITIVE_INFINITY,
    memoryLimitBytes: limits.scriptMemoryBytes,
    wasm: await loadQuickJSWasm(fileURLToPath(ASSETS.codemodeWasm)),
    workerUrl: ASSETS.codemodeWorker,
    onWorkerStarted(exit) {
      threadExit = exit;
    },
  });

  const deadline = pi.startDeadline(limits.scriptSeconds * 1000);
  try {
    const signal = AbortSignal.any([ctx.signal, deadline.signal, overrun.signal]);
    const outcome = await sandbox.execute(code, { signal, store: loadStore(ctx.sessionManager) });
    if (outcome.ok) saveStore(pi, outcome.storeWrites);
    const passed = deadline.signal.aborted
      ? `time limit of ${limits.scriptSeconds} s`
      : overrun.signal.aborted && `limit of ${counted(limits.scriptCalls, "call")}`;
    return toToolResult(outcome, passed ? `The script was stopped at its ${passed}.` : undefined);
  } finally {
    deadline.clear();
    await sandbox.close();
    // The library has unreferenced the thread, so a process with nothing else to do would end in the midst of this wait.
    const keepAlive = setInterval(() => {}, 1_000);
    await threadExit;
    clearInterval(keepAlive);
  }
}
