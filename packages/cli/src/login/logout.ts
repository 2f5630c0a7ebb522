import type { HarnessEnvironment, LoginProvider } from "@pi-host/harness";
import { parseArguments } from "../arguments.ts";
import { createEnvironment } from "../environment.ts";
import { EXIT } from "../exit-codes.ts";
import { tell } from "../terminal/text.ts";
import { findProvider } from "./providers.ts";

/** `pi-host logout`. */
export async function logout(args: string[]): Promise<number> {
  const [wanted] = parseArguments(args, {}, 1).positionals;
  const names = (await signOut(createEnvironment(), wanted)).map(({ name }) => name);
  tell(names.length > 0 ? `Signed out of ${names.join(", ")}.` : "There was no stored credential to remove.");
  return EXIT.ok;
}

/** Removes the stored credential of one provider, or of all. Resolves to those that had one. */
export async function signOut(environment: HarnessEnvironment, wanted?: string): Promise<LoginProvider[]> {
  const all = await environment.loginProviders();
  const providers = (wanted === undefined ? all : [findProvider(all, wanted)]).filter(({ signedIn }) => signedIn);
  for (const { id } of providers) await environment.logout(id);
  return providers;
}
