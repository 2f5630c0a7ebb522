import { type ClientMcpServer, type ExtensionAPI, PiHostError } from "@pi-host/core";
import { isStandardSchema } from "@pi-host/support/validation";
import type { WireResponse } from "../../protocol.ts";
import { query, task } from "../link.ts";
import { check, deepFreeze, finite } from "../support.ts";
import { encodeRequest, Response } from "../web/response.ts";

/** As in the host, a record shows only its name and transport, because the rest may hold tokens. */
function hideSecrets({ name, transport, ...rest }: ClientMcpServer): ClientMcpServer {
  const hidden = Object.entries({ ...deepFreeze(rest), toString: () => `${name} (${transport})` });
  const descriptors = Object.fromEntries(hidden.map(([key, value]) => [key, { value }]));
  return Object.freeze(Object.defineProperties({ name, transport }, descriptors)) as ClientMcpServer;
}

import { callOf } from "./context.ts";

type Members = Pick<
  ExtensionAPI,
  | "clientMcpServers"
  | "settings"
  | "readFile"
  | "writeFile"
  | "fetch"
  | "exec"
  | "listSessions"
  | "readSession"
  | "checkPermission"
  | "matchesPermissionRule"
  | "getGuardedFiles"
>;

export const environmentMembers: Members = {
  get clientMcpServers() {
    return Object.freeze(query<ClientMcpServer[]>("clientMcpServers").map(hideSecrets));
  },

  settings(schema) {
    if (!isStandardSchema(schema)) throw new PiHostError("invalid_argument", "settings takes a zod schema");
    return check(schema, query("settings"), (issues) => query<never>("settings", [issues]));
  },

  readFile: (path) => task("readFile", [path]),
  writeFile: (path, text) => task("writeFile", [path, text]),

  listSessions: () => task("listSessions", []),
  readSession: async (id) => deepFreeze(await task("readSession", [id])),

  checkPermission: (call) => task("checkPermission", [call]),
  matchesPermissionRule: (rule, call) => task("matchesPermissionRule", [rule, call]),
  getGuardedFiles: () => task("getGuardedFiles", []),

  async fetch(url, init = {}) {
    init.signal?.throwIfAborted();
    const answer = await task<WireResponse>("fetch", [String(url), encodeRequest(init)], { signal: init.signal });
    return Response.fromWire(answer) as unknown as globalThis.Response;
  },

  exec(program, args, { signal, onOutput, timeout, maxBuffer, forCall, onStart, ...rest } = {}) {
    const options = {
      ...rest,
      timeout: finite(timeout),
      maxBuffer: finite(maxBuffer),
      streams: !!onOutput,
      isForCall: !!forCall,
    };
    if (onStart) throw new PiHostError("invalid_argument", "A sandboxed extension cannot use onStart");
    return task("exec", [program, args, options], {
      call: forCall && callOf.get(forCall),
      signal,
      callback: (chunk) => void onOutput?.(chunk),
    });
  },
};
