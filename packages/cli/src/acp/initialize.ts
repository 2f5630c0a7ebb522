import { type ClientCapabilities, type InitializeResponse, PROTOCOL_VERSION } from "@agentclientprotocol/sdk";
import type { HarnessEnvironment } from "@pi-host/harness";
import { INSTALLATION } from "../installation.ts";
import { authMethods } from "./auth.ts";

/** In ACP's unstable schema, which the SDK's types leave out. */
const UNSTABLE = { fork: {} };

/** What this agent offers. It runs no extension's code. */
export function describeAgent(environment: HarnessEnvironment, client: ClientCapabilities): InitializeResponse {
  return {
    protocolVersion: PROTOCOL_VERSION,
    agentInfo: { name: "pi-host", title: "pi-host", version: INSTALLATION.version },
    agentCapabilities: {
      loadSession: true,
      promptCapabilities: { image: true, embeddedContext: true },
      mcpCapabilities: environment.mcpTransports(),
      sessionCapabilities: {
        list: {},
        delete: {},
        resume: {},
        ...UNSTABLE,
        close: {},
        title: {},
        additionalDirectories: {},
        systemPrompt: { mode: { override: {} } },
      },
      auth: { logout: {}, status: {} },
    },
    authMethods: authMethods(environment, client),
    _meta: { steering: { supported: true } },
  };
}
