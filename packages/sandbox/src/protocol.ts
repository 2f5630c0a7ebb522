// What passes between the host and the guest, as JSON text. The guest is not trusted: the host checks all of it.

/** An error without its class. */
export interface WireError {
  readonly message: string;
  readonly name?: string;
  readonly code?: string;
  readonly stack?: string;
}

export type Outcome = { readonly value?: unknown; readonly error?: WireError };

/** A call from the guest. The host answers each at once with an `Outcome`, while the guest's thread waits. */
export interface GuestRequest {
  /** A member as the permission table names it, or one of the runtime's own `sandbox.…` operations. */
  readonly op: string;
  /** The arguments by position. They are an object, because JSON would turn an array's `undefined` into `null`. */
  readonly args: Readonly<Record<number, unknown>>;
  /** Names a task or a registration, for its callbacks, its outcome and its release. */
  readonly handle?: number;
  /** The host's call whose `ctx` this request uses. */
  readonly call?: number;
}

export type HostMessage =
  /** Runs the callback of a handle. The guest answers with `sandbox.return`. */
  | { readonly type: "call"; readonly call: number; readonly handle: number; readonly payload?: unknown }
  | { readonly type: "abort"; readonly call: number; readonly reason: WireError }
  /** A task has ended. */
  | ({ readonly type: "settle"; readonly handle: number } & Outcome)
  /** `pi.signal` has aborted. */
  | { readonly type: "end"; readonly reason: WireError };

/** The one handle that exists from the start. Its payload is an `Activation`. */
export const ACTIVATE = 0;

export interface Activation {
  readonly entries: readonly string[];
  /** Every member of the host's `pi`, and whether it is a function. */
  readonly members: Readonly<Record<string, boolean>>;
}

/** The payload of a tool's callback. */
export interface ToolStep {
  readonly step: "prepare" | "validate" | "effects" | "card" | "execute";
  readonly input: unknown;
  readonly toolCallId?: string;
}

/** The payload of a hook's handler. */
export interface HookCall {
  readonly event: object;
  readonly kind: string | undefined;
  readonly frozen: boolean;
  /** The guest's own transform, whose results it must fold itself: the host cannot wait for a `fold`. */
  readonly folds: boolean;
}

/** A session's entry without its bulk. */
export interface EntryOutline {
  readonly fields: object;
  /** The names of the fields that were held back. */
  readonly held: readonly string[];
}

/** How many entries the guest may ask for at once. */
export const ENTRY_BATCH = 64;

export interface WireRequest {
  readonly method?: string;
  readonly headers: [string, string][];
  /** The bytes, in base64. */
  readonly body?: string;
  readonly redirect?: "follow" | "manual" | "error";
}

export interface WireResponse {
  readonly status: number;
  readonly statusText: string;
  readonly headers: [string, string][];
  readonly url: string;
  readonly redirected: boolean;
  /** The bytes, in base64. */
  readonly body: string;
}

export function fromWire({ message, ...fields }: WireError): Error {
  // `instanceof TypeError` is how code tells a request that failed from one that was aborted.
  return Object.assign(fields.name === "TypeError" ? new TypeError(message) : new Error(message), fields);
}
