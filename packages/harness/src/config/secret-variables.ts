import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { ProcessScope } from "@pi-host/core";
import { MASK } from "@pi-host/support/secret-mask";
import type { Env } from "./home.ts";

const SECRET_NAME =
  /(?:TOKEN|SECRET|PASSW(?:OR)?D|PASSPHRASE|CREDENTIALS?|APIKEY|(?:^|_)(?:KEY|PASS|PAT|AUTH|DSN)|_PWD)(?:_|$)/i;
/** Such a variable says where a secret is, or how it is used. */
const ABOUT_A_SECRET = /_(?:FILE|PATH|DIR|SOCK|URL|URI|ENDPOINT|NAME|TYPE|MODE)$|^GIT_CONFIG_KEY_/i;
const PASSWORD_IN_URL = /^[a-z][\w+.-]*:\/\/[^\s/:@]*:([^\s/]+)@/i;
/** A shorter value, or a plain word, may be ordinary text in a file. */
const MIN_LENGTH_ANYWHERE = 12;

function isUnmistakable(value: string): boolean {
  return value.length >= MIN_LENGTH_ANYWHERE && !/^[a-z]+$/.test(value);
}

/** Keeps the values of secret-named variables out of tools' results, where `env` would put them. */
export function maskSecretVariables(env: Env, scope: ProcessScope): void {
  for (const [name, given = ""] of Object.entries(env)) {
    const value = given.trim();
    const password = PASSWORD_IN_URL.exec(value)?.[1];
    if (password && isUnmistakable(password)) scope.addKey(password);
    else if (password) scope.addKey(`${name}=${value}`, `${name}=${value.replace(`:${password}@`, `:${MASK}@`)}`);

    const isSetting = /^(?:\d{0,3}|true|false)$/i.test(value) || (isAbsolute(value) && existsSync(value));
    if (!SECRET_NAME.test(name) || ABOUT_A_SECRET.test(name) || isSetting) continue;
    if (isUnmistakable(value)) scope.addKey(value);
    else scope.addKey(`${name}=${value}`, `${name}=${MASK}`);
  }
}
