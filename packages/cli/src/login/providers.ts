import type { LoginProvider } from "@pi-host/harness";
import { UsageError } from "../exit-codes.ts";

/** The provider with this id or name, in any letter case. */
export function findProvider(providers: readonly LoginProvider[], wanted: string): LoginProvider {
  const isWanted = (label: string): boolean => label.toLowerCase() === wanted.toLowerCase();
  const provider = providers.find(({ id }) => isWanted(id)) ?? providers.find(({ name }) => isWanted(name));
  if (provider) return provider;
  throw new UsageError(
    `There is no provider '${wanted}'. These are known: ${providers.map(({ id }) => id).join(", ")}`,
  );
}
