import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type CommandContext, type ExtensionAPI, oneLine } from "@pi-host/core";
import { withoutCredentials } from "@pi-host/support/git-checkout";
import { code } from "@pi-host/support/text";
import { readPlugin } from "../formats/plugin.ts";
import type { Source } from "../formats/source.ts";
import { LIMITS } from "../limits.ts";
import type { Places } from "../places.ts";
import { changeRecords, type Install, readRecords } from "../setup/records.ts";
import type { Settings } from "../setup/settings.ts";
import { pluginContext, type Setup } from "../setup/setup.ts";
import { copyPlugin, digestOf, filesLostTo } from "./copy.ts";
import { fetchPlugin, marketplacesOf } from "./fetch.ts";
import type { Staging } from "./git.ts";
import { programsOf, summaryOf, unsupportedOf } from "./report.ts";

/** What `/plugin` works with. */
export interface Manager {
  readonly pi: ExtensionAPI;
  readonly ctx: CommandContext;
  readonly places: Places;
  readonly settings: Settings;
  /** What is on the disk now. */
  readonly setup: Setup;
  /** The user typed `--yes`. */
  readonly isApproved: boolean;
}

/** Gives `work` a folder beside the plugins, so that a finished copy is put in place in one step. */
export async function withStaging<Result>(
  { pi, ctx, places }: Manager,
  work: (staging: Staging) => Promise<Result>,
): Promise<Result> {
  await mkdir(places.plugins, { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(join(places.plugins, ".staging-"));
  try {
    return await work({ pi, folder, signal: ctx.signal });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Where no dialog comes, the question is printed, so that it can be read and stands in a script's log. */
export async function demandConsent({ ctx, isApproved }: Manager, title: string, message: string): Promise<void> {
  if (isApproved || !ctx.hasUI) ctx.reply(code(`${title}\n${message}`, "block"));
  if (isApproved || (await ctx.ui.confirm(title, message))) return;
  const advice = ctx.hasUI ? "" : '. To approve it, put --yes inside the command: "/plugin … --yes"';
  throw new Error(`Nothing was changed, because it was not approved${advice}`);
}

function consentText(source: Source, { source: from, commit }: Install, replaced?: Install): string {
  const section = (heading: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [heading, ...lines.map((line) => `- ${line}`)] : [];
  const programs = programsOf(source);
  return [
    `From ${oneLine(withoutCredentials(from))}${commit ? ` at ${commit}` : ""}. It brings ${summaryOf(source) || "nothing that works here"}.`,
    ...(replaced && replaced.source !== from
      ? [`It replaces the one from ${oneLine(withoutCredentials(replaced.source))}, and gets its data and options.`]
      : []),
    ...(programs.length > 0
      ? section("It will run these, with your rights:", programs)
      : ["It runs no program by itself."]),
    ...section(
      "Not supported here:",
      unsupportedOf(source).map((line) => oneLine(line)),
    ),
    ...section("Broken:", [...source.problems]),
  ].join("\n");
}

function lossText(files: readonly string[], kept: string): string {
  const lines = files.slice(0, LIMITS.filesInQuestion).map((file) => `- ${oneLine(file)}`);
  if (files.length > lines.length) lines.push(`- and ${files.length - lines.length} more`);
  const heading = `Its folder has changed since the install, so it is kept as ${kept}. The update removes or replaces:`;
  return [heading, ...lines].join("\n");
}

/** Installs a plugin, or updates the one named `updating`. Resolves to what the user is told. */
export function install(manager: Manager, given: string, updating?: string): Promise<string> {
  const { pi, ctx, places, settings, setup } = manager;
  return withStaging(manager, async (staging) => {
    const fetched = await fetchPlugin(staging, given, () => marketplacesOf(places, setup));
    const copy = join(staging.folder, "new");
    const leftOut = await copyPlugin(fetched, copy, ctx.signal);
    const { commit, entry } = fetched;
    const source = await readPlugin(copy, { ...pluginContext(pi, settings), entry, fallbackName: fetched.name });
    for (const link of leftOut) source.problems.add(`${link}: it is a link that leads out of the plugin`);
    const { name, version } = source;
    if (!summaryOf(source) && !source.bin && source.unsupported.size + source.problems.size === 0) {
      throw new Error(
        `${withoutCredentials(fetched.source)} holds no plugin: it has no skill, command, agent, hook or server`,
      );
    }
    if (updating && name !== updating)
      throw new Error(`Its source now holds ${name}. Remove ${updating}, and install that`);

    const target = join(places.plugins, name);
    const record: Install = { source: fetched.source, commit, entry, digest: await digestOf(copy) };
    const earlier = existsSync(target) ? readRecords(places.plugins).installed[name] : undefined;
    if (existsSync(target) && !earlier) throw new Error(`${target} was put there by hand. Remove it first`);
    const isSame = (["source", "digest", "entry"] as const).every((key) =>
      isDeepStrictEqual(earlier?.[key], record[key]),
    );
    if (isSame) return `${name} is up to date.`;

    const title = oneLine([name, version].filter(Boolean).join(" "), 200);
    const isEdited = earlier !== undefined && earlier.digest !== (await digestOf(target));
    const kept = isEdited ? join(pi.dataDir, "replaced", `${name}-${Date.now()}`) : undefined;
    const question = [consentText(source, record, earlier)];
    if (kept) question.push(lossText(await filesLostTo(target, copy), kept));
    await demandConsent(manager, `${earlier ? "Update to" : "Install"} ${title}?`, question.join("\n"));
    await changeRecords(places.plugins, async (records) => {
      const old = kept ?? join(staging.folder, "old");
      await mkdir(dirname(old), { recursive: true });
      if (earlier) await rename(target, old);
      await rename(copy, target).catch(async (error: unknown) => {
        if (earlier) await rename(old, target);
        throw error;
      });
      records.installed[name] = record;
      if (!earlier) delete records.enabled[name];
    });
    const pinned = commit ? ` at ${commit.slice(0, 12)}` : "";
    const whereKept = kept ? ` The copy that you had changed is in ${code(kept)}.` : "";
    return `${earlier ? "Updated to" : "Installed"} ${title}${pinned}. It is used after /reload, and in new sessions.${whereKept}`;
  });
}
