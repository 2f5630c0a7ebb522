/** Where a server stands. `reconnects` counts those since it last answered a call. */
export type State =
  | { readonly name: "starting"; readonly reconnects: number }
  | { readonly name: "ready"; readonly reconnects: number }
  | { readonly name: "lost"; readonly reconnects: number; readonly error: Error }
  | { readonly name: "failed"; readonly reconnects: number; readonly error: Error }
  | { readonly name: "closed" };

export type Event =
  /** The user, or a new session, asks for a fresh start. */
  | { readonly type: "restart" }
  /** A call needs the connection. */
  | { readonly type: "needed" }
  | { readonly type: "connected" }
  | { readonly type: "answered" }
  /** The attempt to connect failed, or the connection that it made is gone. */
  | { readonly type: "broke"; readonly error: Error }
  | { readonly type: "close" };

export const INITIAL_STATE: State = { name: "starting", reconnects: 0 };

/** The whole lifecycle. An event that changes nothing returns the same object. */
export function transition(state: State, event: Event, maxReconnects: number): State {
  if (state.name === "closed") return state;
  const { name, reconnects } = state;
  switch (event.type) {
    case "close":
      return { name: "closed" };
    case "restart":
      return { name: "starting", reconnects: 0 };
    case "needed":
      return name === "lost" ? { name: "starting", reconnects: reconnects + 1 } : state;
    case "connected":
      return name === "starting" ? { name: "ready", reconnects } : state;
    case "answered":
      return name === "ready" && reconnects > 0 ? { name, reconnects: 0 } : state;
    case "broke": {
      if (name !== "starting" && name !== "ready") return state;
      const neverStarted = name === "starting" && reconnects === 0;
      return { name: neverStarted || reconnects >= maxReconnects ? "failed" : "lost", reconnects, error: event.error };
    }
  }
}
