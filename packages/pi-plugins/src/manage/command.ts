import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { errorMessage, oneLine } from "@pi-host/core";
import { withoutCredentials } from "@pi-host/support/git-checkout";
import { expandHome } from "@pi-host/support/paths";
import { code } from "@pi-host/support/text";
import { readMarketplace } from "../formats/marketplace.ts";
import { hasPiMcp } from "../servers.ts";
import { changeRecords, readRecords } from "../setup/records.ts";
import { settingsSchema } from "../setup/settings.ts";
import { type PluginState, pluginContext, readSetup, type Setup } from "../setup/setup.ts";
import { digestOf } from "./copy.ts";
import { fetchPlace, marketplacesOf } from "./fetch.ts";
import { gitUrl } from "./git.ts";
import { demandConsent, install, type Manager, withStaging } from "./install.ts";
import { describeSetup } from "./report.ts";

const USAGE = `Use /plugin, /plugin install SOURCE, /plugin update [NAME], /plugin remove|enable|disable NAME, or \
/plugin marketplace [add SOURCE | remove NAME]. A SOURCE is a folder, a git URL or NAME@MARKETPLACE`;

/** Takes the argument, and resolves to what the user is told. */
type Action = (manager: Manager, given: string) => Promise<string>;

/** The plugin that has this name, or that came from this source. */
function findPlugin({ pi, places, setup }: Manager, given: string): PluginState {
  const { installed } = readRecords(places.plugins);
  const sources = [given, gitUrl(given), resolve(pi.cwd, expandHome(given, pi.env("HOME")))];
  const tests: ((plugin: PluginState) => unknown)[] = [
    ({ id }) => id.toLowerCase() === given.toLowerCase(),
    ({ id, source }) => [source?.name, id.split("@")[0]].some((name) => name?.toLowerCase() === given.toLowerCase()),
    ({ id, folder }) =>
      [installed[id]?.source, installed[id]?.source.split("#")[0], folder].some(
        (each) => each && sources.includes(each),
      ),
  ];
  const [found, rival] = tests.map((test) => setup.plugins.filter(test)).find((matches) => matches.length > 0) ?? [];
  if (found && rival) throw new Error(`Say which you mean: ${found.id} or ${rival.id}`);
  if (!found) throw new Error(`There is no plugin ${oneLine(withoutCredentials(given), 200)}. /plugin lists them`);
  return found;
}

const update: Action = async (manager, given) => {
  const { installed } = readRecords(manager.places.plugins);
  const all = manager.setup.plugins.filter(({ id }) => Object.hasOwn(installed, id));
  const lines: string[] = [];
  const failures: string[] = [];
  for (const { id } of given ? [findPlugin(manager, given)] : all) {
    const source = installed[id]?.source;
    if (!source) throw new Error(`${id} was not installed by /plugin, so update it where it came from`);
    await install(manager, source, id).then(
      (line) => lines.push(line),
      (error: unknown) => failures.push(`${id}: ${errorMessage(error)}`),
    );
  }
  if (failures.length === 0) return lines.join("\n\n") || "No plugin was installed by /plugin.";
  manager.ctx.reply(lines.join("\n\n"));
  throw new Error(failures.join("; "));
};

const remove: Action = async (manager, given) => {
  const { pi, ctx, places, settings } = manager;
  const { id, folder, source } = findPlugin(manager, given);
  if (folder !== join(places.plugins, id))
    throw new Error(`${id} belongs to Claude Code. Turn it off here with /plugin disable ${id}`);
  const { installed } = readRecords(places.plugins);
  if (!Object.hasOwn(installed, id)) {
    await demandConsent(manager, `Delete ${folder}?`, "It was put there by hand, so it cannot be fetched again.");
  } else if (installed[id]?.digest !== (await digestOf(folder))) {
    await demandConsent(manager, `Delete ${folder}?`, "Files were added or changed there since the install.");
  }
  await changeRecords(places.plugins, async (records) => {
    const data = join(pluginContext(pi, settings).dataRoot, source?.name ?? id);
    for (const path of [folder, data]) await rm(path, { recursive: true, force: true });
    delete records.installed[id];
    delete records.enabled[id];
  });
  ctx.reload();
  return `Removed ${id} and its data.`;
};

const switchTo =
  (isOn: boolean): Action =>
  async (manager, given) => {
    const { id } = findPlugin(manager, given);
    await changeRecords(manager.places.plugins, ({ enabled }) => Object.assign(enabled, { [id]: isOn }));
    manager.ctx.reload();
    return `${isOn ? "Enabled" : "Disabled"} ${id}.`;
  };

const listMarketplaces: Action = async ({ places, setup }) => {
  const lines = [...marketplacesOf(places, setup)].map(
    ([name, place]) => `- ${code(oneLine(name))}: ${code(oneLine(withoutCredentials(place)))}`,
  );
  return lines.join("\n") || "There is no marketplace. Add one with `/plugin marketplace add SOURCE`.";
};

const addMarketplace: Action = (manager, given) =>
  withStaging(manager, async (staging) => {
    const { folder, source } = await fetchPlace(staging, given);
    const marketplace = readMarketplace(folder);
    if (!marketplace) throw new Error(`${withoutCredentials(source)} has no .claude-plugin/marketplace.json`);
    const { name, plugins } = marketplace;
    await changeRecords(manager.places.plugins, ({ marketplaces }) => {
      // Updates come from the name, so a namesake would take over its plugins.
      const holder = Object.hasOwn(marketplaces, name) && marketplaces[name] !== source;
      if (holder) throw new Error(`Another marketplace has the name ${name}. Remove that one first`);
      marketplaces[name] = source;
    });
    const names = plugins.map((entry) => code(oneLine(String(entry.name), 80))).join(", ");
    return `Added the marketplace ${name}. Install its plugins with ${code(`/plugin install NAME@${name}`)}: ${names}`;
  });

const removeMarketplace: Action = async ({ places }, name) => {
  await changeRecords(places.plugins, ({ marketplaces }) => {
    if (!Object.hasOwn(marketplaces, name)) throw new Error(`No marketplace ${oneLine(name, 80)} was added here`);
    delete marketplaces[name];
  });
  return `Removed the marketplace ${name}. Its plugins stay.`;
};

const ACTIONS: readonly (readonly [words: RegExp, action: Action])[] = [
  [/^(?:install|add|i)\s+(.+)$/is, (manager, given) => install(manager, given)],
  [/^update(?:\s+(.+))?$/is, update],
  [/^(?:remove|uninstall|rm)\s+(.+)$/is, remove],
  [/^enable\s+(.+)$/is, switchTo(true)],
  [/^disable\s+(.+)$/is, switchTo(false)],
  [/^marketplaces?(?:\s+list)?$/i, listMarketplaces],
  [/^marketplace\s+add\s+(.+)$/is, addMarketplace],
  [/^marketplace\s+(?:remove|rm)\s+(.+)$/is, removeMarketplace],
];

/** `/plugin`. `loaded` is what the session has read, if there was anything. */
export async function runPluginCommand(
  args: string,
  { pi, ctx, places, loaded }: Pick<Manager, "pi" | "ctx" | "places"> & { loaded?: Setup },
): Promise<void> {
  const settings = pi.settings(settingsSchema);
  const setup = await readSetup(pi, places, settings, loaded?.project ?? { wanted: [], trusted: [] });
  if (/^(?:list)?$/i.test(args)) return ctx.reply(describeSetup(setup, loaded, hasPiMcp(pi)));
  const request = args.replace(/(?:^|\s+)(?:--yes|-y)(?=\s|$)/g, "").trim();
  const manager = { pi, ctx, places, settings, setup, isApproved: request !== args };
  for (const [words, action] of ACTIONS) {
    const match = words.exec(request);
    const given = (match?.[1] ?? "").replace(/^(["'])(.*)\1$/s, "$2");
    if (match) return ctx.reply(await action(manager, given));
  }
  throw new Error(USAGE);
}
