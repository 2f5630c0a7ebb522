import { errorMessage } from "@pi-host/core";
import type { LoginInteraction, LoginMethod, LoginProvider } from "@pi-host/harness";
import { parseArguments } from "../arguments.ts";
import { createEnvironment } from "../environment.ts";
import { EXIT, UsageError } from "../exit-codes.ts";
import { isInteractive, tell } from "../terminal/text.ts";
import { createInteraction } from "./interaction.ts";
import { findProvider } from "./providers.ts";

const OPTIONS = { "api-key": { type: "boolean" }, oauth: { type: "boolean" } } as const;

/** `pi-host login`, and `--terminal-login`. */
export async function login(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS, 1);
  if (values["api-key"] && values.oauth) throw new UsageError("Give --api-key or --oauth, not both");
  const environment = createEnvironment();
  const cancellation = new AbortController();
  const interaction = createInteraction(cancellation);
  try {
    const providers = await environment.loginProviders({ findsServers: true });
    const provider = findProvider(providers, positionals[0] ?? (await askProvider(providers, interaction)));
    const method = await chooseMethod(provider, values.oauth ? "oauth" : values["api-key"] && "api_key", interaction);
    await environment.login(provider.id, method, interaction);
    tell(`Signed in to ${provider.name}.`);
    return EXIT.ok;
  } catch (error) {
    if (cancellation.signal.aborted) return EXIT.interrupted;
    throw error instanceof UsageError ? error : new Error(environment.scope.redact(errorMessage(error)));
  }
}

function askProvider(providers: readonly LoginProvider[], interaction: LoginInteraction): Promise<string> {
  const choices = providers.map(({ id, name, signedIn, runsAt }) => {
    const notes = [runsAt && `running at ${runsAt}`, signedIn && "signed in"].filter(Boolean);
    return { id, name: notes.length > 0 ? `${name} (${notes.join(", ")})` : name };
  });
  return interaction.ask({ message: "Which provider?", choices });
}

async function chooseMethod(
  { name, methods }: LoginProvider,
  wanted: LoginMethod | false | undefined,
  interaction: LoginInteraction,
): Promise<LoginMethod> {
  const types = methods.map(({ type }) => type);
  if (wanted && !types.includes(wanted)) {
    throw new UsageError(`${name} has no ${wanted === "oauth" ? "OAuth" : "API key"} sign-in`);
  }
  if (wanted) return wanted;
  // A script pipes in a key.
  if (types.length === 1 || !isInteractive()) return types[0] ?? "api_key";
  const choices = methods.map((method) => ({ id: method.type, name: method.name }));
  return (await interaction.ask({ message: `How do you sign in to ${name}?`, choices })) as LoginMethod;
}
