import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";

const SECRET_NAME =
  /(?:TOKEN|SECRET|PASSW(?:OR)?D|PASSPHRASE|CREDENTIALS?|APIKEY|(?:^|_)(?:KEY|PASS|PAT|AUTH|DSN)|_PWD)(?:_|$)/i;
/** Such a variable says where a secret is, or how it is used. */
const ABOUT_A_SECRET = /_(?:FILE|PATH|DIR|SOCK|URL|URI|ENDPOINT|NAME|TYPE|MODE)$|^GIT_CONFIG_KEY_/i;
const PASSWORD_IN_URL = /^[a-z][\w+.-]*:\/\/[^\s/:@]*:([^\s/]+)@/i;

/** The password of a value that is a URL with one. */
export function passwordIn(value: string): string | undefined {
  return PASSWORD_IN_URL.exec(value)?.[1];
}

/** Whether a variable's name says that its value is a secret, and the value is no switch, small number or path. */
export function isNamedSecret(name: string, value: string): boolean {
  if (!SECRET_NAME.test(name) || ABOUT_A_SECRET.test(name)) return false;
  return !/^(?:\d{0,3}|true|false)$/i.test(value) && !(isAbsolute(value) && existsSync(value));
}

export function holdsSecret(name: string, value: string): boolean {
  return isNamedSecret(name, value.trim()) || passwordIn(value.trim()) !== undefined;
}
