import { HOOKS, type HookName } from "@pi-host/core";
import { CLAUDE } from "../claude/support.ts";
import { FEATURES, type Feature, type FeatureId, type Support } from "../features/features.ts";
import { OPENCODE } from "../opencode/support.ts";
import { PI } from "../pi/support.ts";

export type Target = "claude" | "opencode" | "pi";

export const TARGETS: Readonly<Record<Target, Support>> = { claude: CLAUDE, opencode: OPENCODE, pi: PI };

/** What an extension uses. */
export interface Uses {
  /** The hooks that it handled in a trial. */
  readonly hooks: readonly string[];
  /** Those among them with `onError: "block"`. */
  readonly redactors: readonly string[];
  /** Its code, which also shows what it uses only later, or only with some settings. */
  readonly code: string;
}

/** How an extension fits a target. */
export interface Fit {
  /** The restrictions that would be lost. */
  readonly lost: string[];
  readonly lacking: string[];
  readonly differences: string[];
  readonly guardsCalls: boolean;
  readonly guardsPrompts: boolean;
}

const ROWS = Object.entries(FEATURES) as [FeatureId, Feature][];

/** `ctx.abort` and its like are common words, which count only with their object's name. */
function mentions(code: string, member: string): boolean {
  const name = member.replace(/^ctx\.(?=runAgent|executeTool)/, "");
  const start = name.includes(".") ? String.raw`\b` : String.raw`\.`;
  return new RegExp(String.raw`${start}${name.replace(".", String.raw`\.`)}\b`).test(code);
}

export function fitOf({ features }: Support, { hooks: tried, redactors, code }: Uses): Fit {
  const handles = (hook: string): boolean =>
    tried.includes(hook) || new RegExp(String.raw`\.on\(\s*["'\x60]${hook}["'\x60]`).test(code);
  // A handler that the trial did not see may be the one that the code marks so.
  const redacts = (hook: HookName): boolean =>
    tried.includes(hook)
      ? redactors.includes(hook)
      : HOOKS[hook].kind === "transform" && /onError\s*:\s*["']block["']/.test(code);
  const hooks = (Object.keys(HOOKS) as HookName[]).filter(handles);
  const [lost, lacking, differences]: [string[], string[], string[]] = [[], [], []];

  for (const hook of hooks) {
    const [id, feature] = ROWS.find(([, row]) => row.hooks?.includes(hook)) ?? [];
    if (!id || !features[id]) (feature?.restricts || redacts(hook) ? lost : lacking).push(hook);
  }
  for (const [id, { label, hooks: own = [], members = [], restricts }] of ROWS) {
    const used = members.filter((member) => mentions(code, member));
    const names = [...own.filter(handles), ...used];
    const support = features[id];
    if (!support) (restricts ? lost : lacking).push(...used);
    else if (support !== true && names.length > 0) differences.push(`${label ?? names.join(", ")}: ${support}`);
  }
  const guardsCalls = ROWS.some(([, row]) => row.restricts && row.hooks?.some(handles));
  return { lost, lacking, differences, guardsCalls, guardsPrompts: handles("input") && redacts("input") };
}

/** The manual's table of what works where, as Markdown. */
export function supportTable(): string {
  const targets = Object.values(TARGETS);
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const rows = ROWS.map(([id, { label, hooks = [], members = [], restricts }]) => {
    const cells = targets.map(({ features: { [id]: support } }) => {
      if (!support) return restricts ? "The export fails" : "No";
      return support === true ? "Yes" : `Yes. ${support}`;
    });
    return line([label ?? [...hooks, ...members].map((name) => `\`${name}\``).join(", "), ...cells]);
  });
  return [line(["What", ...targets.map(({ title }) => title)]), "|---|---|---|---|", ...rows].join("\n");
}
