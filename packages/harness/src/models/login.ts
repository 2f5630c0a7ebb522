import type { AuthEvent, AuthInteraction } from "@earendil-works/pi-ai";
import { errorMessage, oneLine } from "@pi-host/core";
import type { Env } from "../config/home.ts";
import type { LoginInteraction, LoginMethod, LoginProvider } from "../contract.ts";
import { HarnessError } from "../errors.ts";
import { keyProblem } from "./keys.ts";
import type { ModelRegistry } from "./registry.ts";

/** With `env`, it also looks for model servers on this machine, and those come first. */
export async function loginProviders(registry: ModelRegistry, env?: Env): Promise<LoginProvider[]> {
  await registry.includeCatalogue();
  const signedIn = new Set((await registry.credentials.list()).map((credential) => credential.providerId));
  const stored = registry.credentials.servers();
  const hosted = registry.native.getProviders().flatMap(({ id, name, auth }) => {
    const methods = [
      ...(auth.apiKey?.login ? [{ type: "api_key" as const, name: auth.apiKey.name }] : []),
      ...(auth.oauth ? [{ type: "oauth" as const, name: auth.oauth.name }] : []),
    ];
    return methods.length > 0 && !stored[id] ? { id, name, methods, signedIn: signedIn.has(id) } : [];
  });
  const { localProviders } = await import("./servers/local-login.ts");
  // A provider of models.json keeps its name.
  const local = (await localProviders(signedIn, env)).filter(({ id }) => !hosted.some((each) => each.id === id));
  return [...local.filter(({ runsAt }) => runsAt), ...hosted, ...local.filter(({ runsAt }) => !runsAt)];
}

function tell(user: LoginInteraction, event: AuthEvent): void {
  if (event.type === "auth_url") user.tell(event.instructions ?? "Open this page to sign in:", event.url);
  else if (event.type === "device_code")
    user.tell(`Open this page and enter the code ${event.userCode}:`, event.verificationUri);
  else user.tell(event.message, event.type === "info" ? event.links?.[0]?.url : undefined);
}

export async function login(
  registry: ModelRegistry,
  providerId: string,
  method: LoginMethod,
  user: LoginInteraction,
  env: Env,
): Promise<void> {
  const provider = (await loginProviders(registry)).find(({ id }) => id === providerId);
  if (!provider?.methods.some(({ type }) => type === method)) {
    throw new HarnessError(
      "invalid_request",
      `There is no provider "${oneLine(providerId, 80)}" with ${method} sign-in`,
    );
  }
  if (method === "server") {
    const { loginToServer } = await import("./servers/local-login.ts");
    return loginToServer(registry.credentials, providerId, env, user);
  }
  const interaction: AuthInteraction = {
    signal: user.signal,
    notify: (event) => tell(user, event),
    async prompt(question) {
      const secret = question.type === "secret";
      const options = question.type === "select" ? question.options : undefined;
      const choices = options?.map(({ id, label, description }) => ({ id, name: label, description }));
      const answer = (await user.ask({ message: question.message, secret, choices, signal: question.signal })).trim();
      if (secret && answer === "") throw new HarnessError("invalid_request", "The key is empty");
      const problem = secret && keyProblem(answer);
      if (problem) throw new HarnessError("invalid_request", `The key ${problem}`);
      return answer;
    },
  };
  try {
    await registry.native.login(providerId, method, interaction, {
      agentName: "pi-host",
      getDeviceId: () => registry.credentials.deviceId(),
    });
  } catch (error) {
    if (error instanceof HarnessError || user.signal?.aborted) throw error;
    throw new HarnessError("provider_error", `Signing in to ${provider.name} failed: ${errorMessage(error)}`);
  }
}
