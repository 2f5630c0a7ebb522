import type { ProcessScope } from "@pi-host/core";
import { MASK } from "@pi-host/support/secret-mask";
import { isNamedSecret, passwordIn } from "@pi-host/support/secret-variables";
import type { Env } from "./home.ts";

/** A shorter value, or a plain word, may be ordinary text in a file. */
const MIN_LENGTH_ANYWHERE = 12;

function isUnmistakable(value: string): boolean {
  return value.length >= MIN_LENGTH_ANYWHERE && !/^[a-z]+$/.test(value);
}

/** Keeps the values of secret-named variables out of tools' results, where `env` would put them. */
export function maskSecretVariables(env: Env, scope: ProcessScope): void {
  for (const [name, given = ""] of Object.entries(env)) {
    const value = given.trim();
    const password = passwordIn(value);
    if (password && isUnmistakable(password)) scope.addKey(password);
    else if (password) scope.addKey(`${name}=${value}`, `${name}=${value.replace(`:${password}@`, `:${MASK}@`)}`);

    if (!isNamedSecret(name, value)) continue;
    if (isUnmistakable(value)) scope.addKey(value);
    else scope.addKey(`${name}=${value}`, `${name}=${MASK}`);
  }
}
