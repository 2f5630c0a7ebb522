import type { ExtensionAPI } from "@pi-host/core";
import { checkOut, isGitUrl } from "@pi-host/support/git-checkout";

const GITHUB_SHORTHAND = /^\w[\w-]*\/[\w.-]+$/;

/** A place to fetch into, which its owner removes. */
export interface Staging {
  readonly pi: ExtensionAPI;
  readonly folder: string;
  readonly signal: AbortSignal;
}

/** The address that git gets for a URL or for GitHub's `owner/name`. Nothing for other text. */
export function gitUrl(text: string): string | undefined {
  if (GITHUB_SHORTHAND.test(text)) return `https://github.com/${text.replace(/\.git$/, "")}.git`;
  const url = text.replace(/^git\+/i, "");
  return isGitUrl(url) ? url : undefined;
}

export function stageCommit({ pi, folder, signal }: Staging, url: string, ref?: string): ReturnType<typeof checkOut> {
  pi.redact(URL.parse(url)?.password || undefined);
  return checkOut({ folder, signal, exec: pi.exec }, url, ref);
}
