import { createHook } from "node:async_hooks";
import { setImmediate } from "node:timers/promises";
import { currentAuthor } from "../host/attribution.ts";

/** The kinds of Node resource that keep a process alive, by their name in `async_hooks`. */
const KINDS: Readonly<Record<string, string>> = {
  Timeout: "timer",
  PROCESSWRAP: "child process",
  TCPSERVERWRAP: "server",
  PIPESERVERWRAP: "server",
  TCPWRAP: "socket",
  UDPWRAP: "socket",
  FSEVENTWRAP: "file watcher",
  WORKER: "worker thread",
};

/** Node reports a closed handle a few turns of the event loop after its close. */
const TURNS_TO_CLOSE = 20;

/** Watches what some extensions open. `stop` describes whatever is still open and would keep a process alive. */
export function watchForLeaks(isWatched: (author: object) => boolean): { stop(): Promise<string[]> } {
  const open = new Map<number, { description: string; resource: { hasRef?(): boolean } }>();
  const hook = createHook({
    init(id, type, _trigger, resource) {
      const author = KINDS[type] && currentAuthor();
      if (author && isWatched(author)) open.set(id, { description: `${author.name} left a ${KINDS[type]}`, resource });
    },
    destroy: (id) => void open.delete(id),
  }).enable();
  const leaks = (): string[] =>
    [...open.values()].filter(({ resource }) => resource.hasRef?.() ?? true).map(({ description }) => description);

  return {
    async stop() {
      for (let turn = 0; turn < TURNS_TO_CLOSE && leaks().length > 0; turn++) await setImmediate();
      hook.disable();
      return leaks();
    },
  };
}
