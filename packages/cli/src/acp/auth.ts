import type { AuthMethod, AuthStatusResponse, ClientCapabilities } from "@agentclientprotocol/sdk";
import type { HarnessEnvironment } from "@pi-host/harness";
import { INSTALLATION } from "../installation.ts";

export const TERMINAL_LOGIN: string = "terminal-login";

/** What the sign-in must share with this process, and a terminal may lack. Editors log these, so none is a secret. */
const PASSED_VARIABLES = ["PI_HOST_HOME", "PI_HOST_SERVERS", "PI_CODING_AGENT_DIR", "NODE_EXTRA_CA_CERTS"];

/** A sign-in in the editor's terminal: in ACP's form, in Zed's earlier one, or in both. */
export function authMethods({ setup }: HarnessEnvironment, client: ClientCapabilities): AuthMethod[] {
  const method = {
    id: TERMINAL_LOGIN,
    name: "Sign in to a model provider",
    description: "Stores an API key, or signs in to a subscription.",
    ...(client.auth?.terminal && { type: "terminal" as const, args: ["--terminal-login"] }),
  };
  if (client._meta?.["terminal-auth"] !== true) return client.auth?.terminal ? [method] : [];
  const env = Object.fromEntries(PASSED_VARIABLES.map((name) => [name, setup.env[name]]));
  // An address may hold a password or a key.
  if (/[@?]/.test(env.PI_HOST_SERVERS ?? "")) env.PI_HOST_SERVERS = undefined;
  const launch = { command: process.execPath, args: [INSTALLATION.commandPath, "login"], env, label: "pi-host login" };
  return [{ ...method, _meta: { "terminal-auth": launch } }];
}

export async function authStatus(environment: HarnessEnvironment): Promise<AuthStatusResponse> {
  const providers = await environment.usableProviders();
  return {
    state: providers.length > 0 ? "authenticated" : "unauthenticated",
    accounts: providers.map((label) => ({ label })),
  };
}
