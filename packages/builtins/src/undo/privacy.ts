import { basename, dirname, join, sep } from "node:path";
import type { ExtensionAPI } from "@pi-host/core";
import { canonicalPath } from "@pi-host/support/paths";
import { HOME_SECRETS, isSecretFileName, KEY_OR_CERTIFICATE } from "@pi-host/support/protected-names";
import { userHome } from "../files/paths.ts";

/** Which files a session must not copy, since a copy would outlive the session and escape its rules. */
export interface Privacy {
  isPrivate(path: string): boolean;
  /** Changes when the answers may have. */
  rules(): string;
}

export function privacyOf(pi: ExtensionAPI): Privacy {
  const secretPlaces = HOME_SECRETS.map((name) => join(canonicalPath(userHome(pi)), name) + sep);
  // `allow-all` lets the model read a secret, but makes it no less of one.
  const isSecret = (path: string): boolean =>
    isSecretFileName(basename(path), basename(dirname(path))) ||
    KEY_OR_CERTIFICATE.test(path) ||
    secretPlaces.some((place) => (path + sep).startsWith(place));
  return {
    isPrivate: (path) => isSecret(path) || ["deny", "protected"].includes(pi.getReadPermission(path)),
    rules: () => JSON.stringify(pi.getPermissionRules().filter(({ decision }) => decision === "deny")),
  };
}
