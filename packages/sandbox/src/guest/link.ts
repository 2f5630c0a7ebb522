import type { Disposer } from "@pi-host/core";
import { ACTIVATE, fromWire, type GuestRequest, type HostMessage, type Outcome } from "../protocol.ts";
import { errorForHost } from "./secrets.ts";
import { AbortController } from "./web/abort.ts";

/** One call from the host. */
export interface Call {
  readonly id: number;
  readonly signal: AbortSignal;
}

export type Callback = (payload: never, call: Call) => unknown;

export interface TaskOptions {
  readonly call?: Call;
  readonly signal?: AbortSignal | null;
  readonly callback?: Callback;
}

export const callbacks: Map<number, Callback> = new Map();
/** Behind `pi.signal`. */
export const lifetime: AbortController = new AbortController();

const tasks = new Map<number, (outcome: Outcome) => void>();
const calls = new Map<number, AbortController>();
let lastHandle = ACTIVATE;
let send: (request: string) => string;

export function open(sender: typeof send): void {
  send = sender;
}

function request(op: string, args: readonly unknown[], call?: Call, handle?: number): unknown {
  const message: GuestRequest = { op, args: { ...args }, call: call?.id, handle };
  const { value, error }: Outcome = JSON.parse(send(JSON.stringify(message)));
  if (error) throw fromWire(error);
  return value;
}

/** Asks the host, and has the answer on return. */
export function query<Value>(op: string, args: readonly unknown[] = [], call?: Call): Value {
  return request(op, args, call) as Value;
}

/** Starts work in the host. An abort is passed on, and the host decides how the work then ends. */
export async function task<Value>(op: string, args: readonly unknown[], options: TaskOptions = {}): Promise<Value> {
  const { call, signal, callback } = options;
  const handle = ++lastHandle;
  const abort = (): void => query("sandbox.release", [handle]);
  request(op, args, call, handle);
  if (callback) callbacks.set(handle, callback);
  if (signal?.aborted) abort();
  else signal?.addEventListener("abort", abort);
  const { value, error } = await new Promise<Outcome>((resolve) => tasks.set(handle, resolve));
  tasks.delete(handle);
  callbacks.delete(handle);
  signal?.removeEventListener("abort", abort);
  if (error) throw signal?.aborted ? signal.reason : fromWire(error);
  return value as Value;
}

/** Registers something in the host that calls back. */
export function register(op: string, args: readonly unknown[], callback: Callback): Disposer & { handle: number } {
  const handle = ++lastHandle;
  request(op, args, undefined, handle);
  callbacks.set(handle, callback);
  return Object.assign(() => void (callbacks.delete(handle) && query("sandbox.release", [handle])), { handle });
}

export function reportStray(error: unknown): void {
  query("sandbox.stray", [errorForHost(error)]);
}

async function run(id: number, handle: number, payload: unknown): Promise<void> {
  const controller = new AbortController();
  calls.set(id, controller);
  try {
    const value = await callbacks.get(handle)?.(payload as never, { id, signal: controller.signal });
    query("sandbox.return", [id, value]);
  } catch (error) {
    query("sandbox.return", [id, undefined, errorForHost(error)]);
  } finally {
    calls.delete(id);
  }
}

export function receive(text: string): void {
  const message: HostMessage = JSON.parse(text);
  if (message.type === "call") void run(message.call, message.handle, message.payload);
  else if (message.type === "settle") tasks.get(message.handle)?.(message);
  else (message.type === "end" ? lifetime : calls.get(message.call))?.abort(fromWire(message.reason));
}
