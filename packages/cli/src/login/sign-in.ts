import type { HarnessEnvironment, LoginInteraction, LoginMethod, LoginProvider } from "@pi-host/harness";
import { UsageError } from "../exit-codes.ts";
import { isInteractive } from "../terminal/text.ts";
import { findProvider } from "./providers.ts";

/** Asks for what `wanted` leaves open, and signs in. */
export async function signIn(
  environment: HarnessEnvironment,
  interaction: LoginInteraction,
  wanted: { provider?: string; method?: LoginMethod },
): Promise<void> {
  const providers = await environment.loginProviders({ findsServers: true });
  const provider = findProvider(providers, wanted.provider ?? (await askProvider(providers, interaction)));
  await environment.login(provider.id, await chooseMethod(provider, wanted.method, interaction), interaction);
  interaction.tell(`Signed in to ${provider.name}.`);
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
  wanted: LoginMethod | undefined,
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
