import { oneLine } from "@pi-host/core";
import { withoutCredentials } from "@pi-host/support/git-checkout";
import { listOf } from "@pi-host/support/json";
import { quoteWord } from "@pi-host/support/shell";
import { code, count } from "@pi-host/support/text";
import { INLINE_COMMAND } from "../formats/documents.ts";
import { commandWords, namesIn } from "../formats/hooks.ts";
import type { Source } from "../formats/source.ts";
import { hooksInForce } from "../setup/policy.ts";
import type { PluginState, Setup } from "../setup/setup.ts";
import { missingTools } from "../translate/rules.ts";

/** One line that hides nothing: what a terminal would obey or skip is spelled out. */
function visible(text: string): string {
  const spelled = (char: string): string => (char === "\n" ? " ⏎ " : `\\u{${char.codePointAt(0)?.toString(16)}}`);
  return text.replace(/[\t ]+/g, " ").replace(/[\p{C}\p{Zl}\p{Zp}]/gu, spelled);
}

/** Everything that a plugin would run or send data to, a line each. */
export function programsOf(source: Source): string[] {
  const hooks = source.hooks.map(({ event, action }) => {
    if (action.type === "prompt") return `${event} hook: asks a model`;
    if (action.type === "http") {
      const variables =
        action.allowedEnvVars.length > 0 ? `, with the variables ${action.allowedEnvVars.join(", ")}` : "";
      return `${event} hook: sends the event to ${withoutCredentials(action.url)}${variables}`;
    }
    return `${event} hook: ${commandWords(action).join(" ")}`;
  });
  const servers = source.servers.flatMap(({ name, entry: { command, args, env, url, headers, headersHelper } }) => {
    const own = Object.entries(env ?? {}).filter(([key]) => !Object.hasOwn(source.variables, key));
    const words = [...own.map((pair) => pair.join("=")), command, ...listOf(args)].filter((word) => word !== undefined);
    const line = words.map((word) => quoteWord(String(word).replaceAll(source.root, ".")));
    const variables = JSON.stringify(headers ?? {})
      .match(/\$\{\w+/g)
      ?.map((name) => name.slice(2));
    return [
      ...(command === undefined ? [] : [`MCP server ${name}: ${line.join(" ")}`]),
      ...(url === undefined
        ? []
        : [`MCP server ${name}: connects to ${url}${variables ? `, with the variables ${variables.join(", ")}` : ""}`]),
      ...(headersHelper ? [`MCP server ${name}: ${String(headersHelper).replaceAll(source.root, ".")}`] : []),
    ];
  });
  const skills = source.skills.flatMap(({ name, body, isLiteral, allowedTools }) => [
    ...(isLiteral ? [] : [...body.matchAll(INLINE_COMMAND)]).map(
      ([, block, inline]) => `/${name}: ${(block ?? inline)?.trim()}`,
    ),
    ...(allowedTools.length > 0 ? [`/${name} may use without asking: ${allowedTools.join(", ")}`] : []),
  ]);
  const bin = source.bin ? [`On the shell's PATH: ${source.namesIn("bin").join(", ")}`] : [];
  const secrets = [...source.options.values()].filter(({ sensitive, value }) => sensitive && value);
  const masked = (line: string): string =>
    secrets.reduce((text, { value }) => text.replaceAll(value, "[redacted]"), line);
  return [...new Set([...hooks, ...servers, ...skills, ...bin].map(masked).map(visible))];
}

/** `2 skills, 1 hook`. */
export function summaryOf({ skills, agents, hooks, servers }: Source): string {
  const skill = skills.filter(({ hasFolder }) => hasFolder).length;
  const amounts = {
    skill,
    command: skills.length - skill,
    agent: agents.length,
    hook: hooks.length,
    "MCP server": servers.length,
  };
  return Object.entries(amounts)
    .flatMap(([noun, amount]) => (amount > 0 ? count(amount, noun) : []))
    .join(", ");
}

/** What of a source does nothing here. */
export function unsupportedOf(source: Source): string[] {
  const named = [
    ...source.rules.map(({ text }) => text),
    ...source.skills.flatMap(({ allowedTools }) => allowedTools),
    ...source.agents.flatMap(({ tools = [] }) => tools),
    ...source.hooks.flatMap(({ event, matcher }) => (/ToolUse|PermissionRequest/.test(event) ? namesIn(matcher) : [])),
  ];
  const tools = missingTools(named);
  return [...source.unsupported, ...(tools.length > 0 ? [`Claude Code's own tools (${tools.join(", ")})`] : [])];
}

/** Text from a file stays text in Markdown. */
const plain = (text: string): string => oneLine(text).replace(/[\\`*[\]<]/g, "\\$&");

function describeSource(source: Source, hooksAreOff: boolean, hasMcp: boolean): string[] {
  const { skills, agents, hooks, servers, rules } = source;
  const names = (items: readonly string[]): string => [...new Set(items)].map((name) => code(oneLine(name))).join(", ");
  const rows = {
    "Skills and commands": names(skills.map(({ name, forUser }) => (forUser ? `/${name}` : name))),
    Agents: names(agents.map(({ name }) => name)),
    [hooksAreOff ? "Hooks, off by disableAllHooks or allowManagedHooksOnly" : "Hooks"]: names(
      hooks.map(({ event, matcher }) => (matcher ? `${event} ${matcher}` : event)),
    ),
    [hasMcp ? "MCP servers" : "MCP servers, which need pi-mcp"]: names(servers.map(({ name }) => name)),
    "Permission rules": rules.length > 0 ? `${rules.length}, which /permissions lists` : "",
    Programs: source.bin ? names(source.namesIn("bin")) : "",
    "Not supported here": unsupportedOf(source).map(plain).join("; "),
  };
  return [
    ...Object.entries(rows).flatMap(([label, text]) => (text ? `- ${label}: ${text}` : [])),
    ...[...source.problems].map((problem) => `- Broken: ${plain(problem)}`),
  ];
}

/** The answer to `/plugin`. `now` is what is on the disk, and `loaded` what this session has read. */
export function describeSetup(now: Setup, loaded: Setup | undefined, hasMcp: boolean): string {
  const hooksAreOff = (source: Source): boolean => hooksInForce(now, source).length === 0;
  // The session's own copy also knows what went wrong while it was put in force.
  const inForce = (source: Source): Source | undefined =>
    loaded?.sources.find(({ root, version }) => root === source.root && version === source.version);
  const section = (heading: string, source?: Source): string =>
    [heading, ...(source ? describeSource(inForce(source) ?? source, hooksAreOff(source), hasMcp) : [])].join("\n");

  const plugins = now.plugins.map(({ id, origin, source, problem }: PluginState) => {
    const state = problem
      ? `not loaded: ${problem}`
      : !source
        ? "disabled"
        : inForce(source)
          ? "enabled"
          : "enabled after /reload";
    const title = `**${plain([source?.name ?? id, source?.version].filter(Boolean).join(" "))}**`;
    return section(`${title}, from ${plain(origin)}: ${plain(state)}`, source);
  });
  const folders = now.sources.filter(({ kind }) => kind !== "plugin");
  const untrusted = now.project.wanted.filter((path) => !now.project.trusted.includes(path));
  return [
    ...(plugins.length > 0 ? plugins : ["No plugin is installed. Add one with `/plugin install SOURCE`."]),
    ...folders.map((source) => section(`**${plain(source.root)}**`, source)).filter((text) => text.includes("\n")),
    ...(untrusted.length > 0
      ? [`Not trusted, and so used only for what they deny or ask: ${untrusted.map(plain).join(", ")}`]
      : []),
    ...now.problems.map(plain),
  ].join("\n\n");
}
