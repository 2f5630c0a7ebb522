// The first code to run in QuickJS. It builds `pi` and the web's globals on one function that sends text to the host.
// It shares its realm with the extension, so it enforces nothing.
import type { Activate } from "@pi-host/core";
import { ACTIVATE, type Activation } from "../protocol.ts";
import { createApi } from "./api.ts";
import { callbacks, open, receive, reportStray } from "./link.ts";
import { installGlobals } from "./web/globals.ts";

async function activate({ entries, members }: Activation): Promise<void> {
  const pi = createApi(members);
  for (const entry of entries) {
    const module = await import(entry);
    const start: Activate | undefined = module.activate ?? module.default?.activate ?? module.default;
    if (typeof start !== "function") throw new Error(`${entry} exports neither activate(pi) nor a default function`);
    await start(pi);
  }
}

export function connect(send: (request: string) => string): Record<"receive" | "reportStray", unknown> {
  open(send);
  installGlobals();
  callbacks.set(ACTIVATE, activate);
  return { receive, reportStray };
}
