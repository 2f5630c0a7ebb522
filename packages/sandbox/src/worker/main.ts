// The entry point of a sandbox's thread. It runs QuickJS and carries text between it and the host.

import { parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { formatBytes } from "@pi-host/support/text";
import { type JSValueHandle, MAX_STACK_SIZE, QuickJS, type QuickJSOptions } from "quickjs-wasi";
import type { Outcome } from "../protocol.ts";
import { ANSWERED, BACKLOG, OUT_OF_MEMORY, type ThreadData } from "../thread-data.ts";
import { createModuleLoader, readAsset } from "./modules.ts";

const WASI_BAD_FILE = 8;

// The engine hands this thread's errors to the guest with their stacks.
Error.stackTraceLimit = 0;

const { wasm, extensions, dir, memoryBytes, transferBytes, requests, counters }: ThreadData = workerData;
/** Unhandled rejections by the address of their promise. Each keeps its promise, or another could take its address. */
const unhandled = new Map<number, { promise: JSValueHandle; reason: JSValueHandle }>();
let memory: { buffer: ArrayBuffer } | undefined;

/** The engine's own limit throws an error that a hog can catch, so the thread ends well before that one. */
function checkMemory(): false {
  if (memory && memory.buffer.byteLength > memoryBytes) process.exit(OUT_OF_MEMORY);
  return false;
}

/** Blocks this thread until the host has answered, which is how `pi`'s synchronous members stay synchronous. */
function ask(request: string): string {
  checkMemory();
  if (request.length > transferBytes) {
    const message = `A sandboxed extension can pass at most ${formatBytes(transferBytes)} at once`;
    return JSON.stringify({ error: { code: "limit_exceeded", message } } satisfies Outcome);
  }
  Atomics.store(counters, ANSWERED, 0);
  requests.postMessage(request);
  // A loop, because the wake-up for the previous answer can come late.
  while (Atomics.load(counters, ANSWERED) === 0) Atomics.wait(counters, ANSWERED, 0);
  return receiveMessageOnPort(requests)?.message;
}

const options: QuickJSOptions = {
  wasm,
  extensions,
  memoryLimit: 2 * memoryBytes,
  maxStackSize: MAX_STACK_SIZE,
  interruptHandler: checkMemory,
  moduleLoader: createModuleLoader(dir, transferBytes),
  wasi(engineMemory: typeof memory) {
    memory = engineMemory;
    // The process's stdout carries a protocol.
    return { fd_write: () => WASI_BAD_FILE };
  },
  onUnhandledRejection(promise, reason, isHandled) {
    for (const held of Object.values(unhandled.get(promise.identity) ?? {})) held.dispose();
    if (isHandled) unhandled.delete(promise.identity);
    else unhandled.set(promise.identity, { promise: promise.dup(), reason: reason.dup() });
  },
};

const vm = await QuickJS.create(options);
const send = vm.newFunction("send", (request) => vm.newString(ask(request?.toString() ?? "")));
const connect = vm.evalCode(`(() => {${readAsset("runtime")}\nreturn runtime.connect})()`, "sandbox");
const guest = vm.callFunction(connect, vm.undefined, send);
const receive = guest.getProp("receive");
const reportStray = guest.getProp("reportStray");

function deliver(to: JSValueHandle, value: JSValueHandle): void {
  try {
    value.consume(() => vm.callFunction(to, vm.undefined, value).dispose());
    vm.executePendingJobs();
  } finally {
    checkMemory();
  }
}

parentPort?.on("message", (text: string) => {
  deliver(receive, vm.newString(text));
  for (const [identity, { promise, reason }] of unhandled) {
    unhandled.delete(identity);
    promise.dispose();
    deliver(reportStray, reason);
  }
  Atomics.sub(counters, BACKLOG, text.length);
});
