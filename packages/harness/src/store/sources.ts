import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { isAbsolute, resolve } from "node:path";
import { type CheckoutPlace, checkOut, isGitUrl } from "@pi-host/support/git-checkout";
import { exec } from "../system/exec.ts";
import { unpack } from "./archive.ts";
import { refuse } from "./errors.ts";
import type { SourceRecord } from "./index-file.ts";
import type { StoreLimits } from "./limits.ts";
import { download, isRegistrySpec } from "./npm.ts";

const GIT_OUTPUT_BYTES = 64 * 1024;

export interface FetchOptions {
  readonly scratch: string;
  readonly limits: StoreLimits;
  readonly sandboxedOnly?: boolean;
  readonly signal?: AbortSignal;
}

/** A folder that holds the package, and how to get it again. */
interface Fetched {
  readonly folder: string;
  readonly source: SourceRecord;
}

/** Reads npm's `git+URL`, a plain URL, and Pi's `git:HOST/PATH`. */
function gitUrlOf(address: string): string | undefined {
  const bare = address.replace(/^git(\+|:(?!\/\/))/i, "");
  // As in npm's `git+ssh://git@host:owner/name`, where no port follows the colon.
  const url = bare.replace(/^ssh:\/\/(?=[\w.-]+@[\w.-]+:(?!\d+\/))/i, "");
  if (isGitUrl(url)) return url;
  return /^git:[\w.-]+\//i.test(address) ? `https://${bare}` : undefined;
}

async function fetchFromGit(url: string, ref: string | undefined, { scratch, signal }: FetchOptions): Promise<Fetched> {
  const place: CheckoutPlace = {
    folder: scratch,
    signal,
    exec: (command, args, options) =>
      exec(command, args, { ...options, env: { ...process.env, ...options.env }, maxBuffer: GIT_OUTPUT_BYTES }),
  };
  const { folder, commit } = await checkOut(place, url, ref);
  return { folder, source: { spec: ref ? `git+${url}#${ref}` : `git+${url}`, commit } };
}

/** Gets a folder, a tarball, a commit of a Git repository or an npm package. */
export async function fetchPackage(spec: string, options: FetchOptions): Promise<Fetched> {
  const { scratch, limits, sandboxedOnly, signal } = options;
  if (sandboxedOnly && !isAbsolute(spec)) refuse("give the absolute path of a folder or a tarball");
  const path = resolve(spec);
  if (existsSync(path)) {
    const stats = await stat(path);
    if (stats.isDirectory()) return { folder: path, source: { spec: path } };
    if (!stats.isFile()) refuse("it is not a folder or a tarball");
    return { folder: await unpack(path, scratch, limits, signal), source: { spec: path } };
  }

  const [address = "", ...fragment] = spec.split("#");
  const url = gitUrlOf(address);
  if (url && /\.(tgz|tar|tar\.gz)$/i.test(url)) refuse("download that tarball, and install the file");
  if (url) return fetchFromGit(url, fragment.join("#") || undefined, options);

  // Pi's packages give their name so.
  const name = spec.replace(/^npm:/i, "");
  if (!isRegistrySpec(name)) refuse("there is no such folder or tarball. For a repository, write git+URL");
  const tarball = await download(name, scratch, limits, signal);
  return { folder: await unpack(tarball, scratch, limits, signal), source: { spec: `npm:${name}` } };
}
