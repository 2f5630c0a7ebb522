import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { oneLine } from "@pi-host/core";
import { withoutCredentials } from "@pi-host/support/git-checkout";
import { type Json, recordOf, textOf } from "@pi-host/support/json";
import { canonicalPath, expandHome, isInside } from "@pi-host/support/paths";
import { CLAUDE_MANIFEST } from "../formats/claude-plugin.ts";
import { knownMarketplaces, type Marketplace, readMarketplace } from "../formats/marketplace.ts";
import type { Places } from "../places.ts";
import { readRecords } from "../setup/records.ts";
import { mergedSetting, type Setup } from "../setup/setup.ts";
import { gitUrl, type Staging, stageCommit } from "./git.ts";

const IN_MARKETPLACE = /^([\w.-]+)@([\w.-]+)$/;

/** A folder that holds what was asked for. */
export interface Fetched {
  readonly folder: string;
  /** What was fetched as a whole. A link may lead anywhere in it, as to a marketplace's shared skills. */
  readonly whole: string;
  /** How to get it again, from any working folder. */
  readonly source: string;
  readonly commit?: string;
  readonly entry?: Json;
  /** For a plugin that names itself nowhere. */
  readonly name: string;
}

/** Gets a folder, or a git URL with an optional `#REF`. */
export async function fetchPlace(staging: Staging, given: string): Promise<Fetched> {
  const { pi } = staging;
  const path = resolve(pi.cwd, expandHome(given, pi.env("HOME")));
  if (existsSync(path)) {
    if (!statSync(path).isDirectory()) throw new Error(`${path} is not a folder`);
    const folder = realpathSync.native(path);
    return { folder, whole: folder, source: path, name: basename(path) };
  }
  const [address = "", ref] = given.split("#");
  const url = gitUrl(address);
  if (!url) throw new Error(`${oneLine(withoutCredentials(given), 200)} is no folder, git URL or NAME@MARKETPLACE`);
  const { folder, commit } = await stageCommit(staging, url, ref || undefined);
  const source = ref ? `${url}#${ref}` : url;
  return { folder, whole: folder, source, commit, name: basename(url.replace(/^.*:/, ""), ".git") };
}

/** Where each marketplace is: those of `/plugin marketplace add`, and those that Claude Code knows. */
export function marketplacesOf(places: Places, { claudeSettings }: Setup): Map<string, string> {
  const theirs = { ...mergedSetting(claudeSettings, "extraKnownMarketplaces"), ...knownMarketplaces(places.user) };
  const located = Object.entries(theirs).flatMap(([name, value]): [string, string][] => {
    const { installLocation, source } = recordOf(value);
    const { repo, url, path, ref } = recordOf(source);
    const remote = textOf(repo ?? url);
    const copy = textOf(installLocation);
    const place = copy && existsSync(copy) ? copy : remote ? `${remote}${ref ? `#${ref}` : ""}` : textOf(path);
    return place ? [[name, place]] : [];
  });
  return new Map([...located, ...Object.entries(readRecords(places.plugins).marketplaces)]);
}

function below(root: string, path: string): string {
  const folder = canonicalPath(resolve(root, path));
  if (!isInside(canonicalPath(root), folder)) throw new Error(`${oneLine(path, 200)} leads out of its repository`);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${oneLine(path, 200)} is missing`);
  return folder;
}

async function fetchEntry(staging: Staging, place: Fetched, marketplace: Marketplace, entry: Json): Promise<Fetched> {
  const { source } = entry;
  const name = String(entry.name);
  if (typeof source === "string") {
    const path = source.startsWith(".") ? source : join(marketplace.pluginRoot, source);
    return { ...place, folder: below(place.folder, path), entry, name };
  }
  const { source: kind, repo, url, path, ref, sha } = recordOf(source);
  const address = ["github", "url", "git-subdir"].includes(String(kind)) && gitUrl(String(repo ?? url));
  if (!address)
    throw new Error(
      `${name} has a source of the kind ${oneLine(String(kind), 40)}; only folders and git are supported`,
    );
  const { folder, commit } = await stageCommit(staging, address, textOf(sha) ?? textOf(ref));
  return { ...place, folder: below(folder, textOf(path) ?? "."), whole: folder, commit, entry, name };
}

/** Gets a plugin's files from a folder, a git URL or `NAME@MARKETPLACE`. */
export async function fetchPlugin(
  staging: Staging,
  given: string,
  marketplaces: () => Map<string, string>,
): Promise<Fetched> {
  const [, name, listName] = (!existsSync(resolve(staging.pi.cwd, given)) && IN_MARKETPLACE.exec(given)) || [];
  const location = listName ? marketplaces().get(listName) : given;
  if (!location) throw new Error(`There is no marketplace ${listName}. Add it with /plugin marketplace add SOURCE`);
  const place = await fetchPlace(staging, location);
  const isPlugin = !listName && [CLAUDE_MANIFEST, "plugin.json"].some((file) => existsSync(join(place.folder, file)));
  const marketplace = isPlugin ? undefined : readMarketplace(place.folder);
  if (!marketplace) {
    if (listName) throw new Error(`${withoutCredentials(location)} is no longer a marketplace`);
    return place;
  }
  const { plugins } = marketplace;
  const entry = listName ? plugins.find((each) => each.name === name) : plugins.length === 1 ? plugins[0] : undefined;
  if (entry)
    return { ...(await fetchEntry(staging, place, marketplace, entry)), source: listName ? given : place.source };
  const names = oneLine(plugins.map((each) => each.name).join(", "), 600);
  const advice = `This is a marketplace: add it with /plugin marketplace add, then install NAME@${marketplace.name}`;
  throw new Error(`${listName ? `${listName} has no plugin ${name}` : advice}. It has ${names}`);
}
