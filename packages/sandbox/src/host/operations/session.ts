import type { ModeDefinition, SetModeOptions, ToolUse } from "@pi-host/core";
import * as z from "zod";
import type { GuestExtension, Operation, Operations } from "../operation.ts";

/** Members that take and give nothing but data, which core checks. */
const PLAIN_MEMBERS = [
  "cwd",
  "additionalDirectories",
  "sessionId",
  "version",
  "getCommands",
  "getAllTools",
  "getActiveTools",
  "setActiveTools",
  "declareTools",
  "sendMessage",
  "sendUserMessage",
  "appendEntry",
  "setPlan",
  "getMode",
  "getModes",
  "getSessionName",
  "setSessionName",
  "getSessionOptions",
  "setSessionOptions",
  "claimClientMcpServers",
  "getPermissionRules",
  "getReadPermission",
] as const;

const issuesSchema = z.array(z.object({ message: z.string(), path: z.array(z.string()) })).optional();

export function sessionOperations({ pi }: GuestExtension): Operations {
  const plain = (member: (typeof PLAIN_MEMBERS)[number]): Operation => ({
    query({ args }) {
      const value: unknown = pi[member];
      return typeof value === "function" ? value(...args) : value;
    },
  });

  return {
    ...Object.fromEntries(PLAIN_MEMBERS.map((member) => [member, plain(member)])),

    // Its fields are hidden from JSON, so they are named here and hidden again in the guest.
    clientMcpServers: {
      query: () =>
        pi.clientMcpServers.map((server) => ({
          ...server,
          fingerprint: server.fingerprint,
          options: server.options,
          ...(server.transport === "stdio"
            ? { command: server.command, args: server.args, env: server.env }
            : { url: server.url, headers: server.headers }),
        })),
    },

    // The guest runs the schema. It sends back what it found, for core to name the file and the key.
    settings: {
      query({ args: [found] }) {
        const issues = issuesSchema.parse(found);
        const validate = (value: unknown) => (issues ? { issues } : { value });
        return pi.settings({ "~standard": { version: 1, vendor: "pi-host", validate } });
      },
    },

    listSessions: { task: () => pi.listSessions() },
    readSession: { task: ({ args: [id] }) => pi.readSession(String(id)) },

    checkPermission: { task: ({ args: [call] }) => pi.checkPermission(call as ToolUse) },
    // With a folder of its choice, it could search the whole disk for secrets.
    getGuardedFiles: { task: () => pi.getGuardedFiles() },
    matchesPermissionRule: {
      task: ({ args: [rule, call] }) => pi.matchesPermissionRule(rule as string, call as ToolUse),
    },

    registerMode: { register: ({ args: [mode] }) => pi.registerMode(mode as ModeDefinition) },
    // The guest cannot say which call uses these two, so its latest call stands in.
    setMode: {
      task({ args: [id, ask], signal, latestContext }) {
        const signals = [signal, latestContext?.signal.aborted === false ? latestContext.signal : []].flat();
        return pi.setMode(String(id), { ask: ask as SetModeOptions["ask"], signal: AbortSignal.any(signals) });
      },
    },
    reportMissingGuard: { register: ({ args: [problem] }) => pi.reportMissingGuard(problem as string) },
    holdRun: {
      register: ({ args: [label], latestContext }) => (latestContext?.agent ? () => {} : pi.holdRun(label as string)),
    },

    addPromptSection: {
      register: ({ args: [id, text], callback }) =>
        pi.addPromptSection(
          id as string,
          (text as string) ?? ((audience) => callback(audience) as Promise<string | undefined>),
        ),
    },
  };
}
