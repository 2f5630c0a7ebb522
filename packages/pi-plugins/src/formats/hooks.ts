import { relative } from "node:path";
import { isRecord, listOf, recordOf, withoutNulls } from "@pi-host/support/json";
import * as z from "zod";
import type { Source } from "./source.ts";

export const EVENTS = [
  "PreToolUse",
  "PermissionRequest",
  "PostToolUse",
  "PostToolUseFailure",
  "UserPromptSubmit",
  "SessionStart",
  "SessionEnd",
  "Stop",
  "SubagentStart",
  "SubagentStop",
  "PreCompact",
  "PostCompact",
  "Notification",
] as const;

export type HookEventName = (typeof EVENTS)[number];

const EVENTS_WITH_PROMPT_HOOKS = /ToolUse|PermissionRequest|UserPromptSubmit|Stop$/;
/** The events whose hooks can stop something from happening. */
export const GUARD_EVENTS: RegExp = /PreToolUse|PermissionRequest|UserPromptSubmit/;
const NAME_LIST = /^[\w\s,|-]+$/;
/** Of the values that a matcher can wait for, those that occur here. */
const OCCASIONS: Partial<Record<HookEventName, readonly string[]>> = {
  SessionStart: ["startup", "resume", "compact"],
  SessionEnd: ["resume", "other"],
  Notification: ["permission_prompt", "idle_prompt"],
};

/** Front matter gives every value as text. */
const flag = z.union([z.boolean(), z.stringbool()]).optional();
const text = z.string().trim().min(1);
const common = {
  if: text.optional(),
  timeout: z.coerce.number().positive().optional(),
  onFailure: z.enum(["continue", "block"]).optional(),
  once: flag,
};

const actionSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("command"),
    command: text,
    args: z.array(z.string()).optional(),
    shell: z.enum(["bash", "powershell"]).optional(),
    async: flag,
    asyncRewake: flag,
    ...common,
  }),
  z.object({
    type: z.literal("http"),
    url: z.url({ protocol: /^https?$/ }),
    headers: z.record(z.string(), z.string()).default({}),
    allowedEnvVars: z.array(z.string()).default([]),
    ...common,
  }),
  z.object({ type: z.literal("prompt"), prompt: text, model: text.optional(), continueOnBlock: flag, ...common }),
]);

/** What a hook does, as its file says it. */
export type Action = z.output<typeof actionSchema>;

/** Hooks in front matter run only once their skill has been used, or only inside their agent. */
export interface HookScope {
  readonly skill?: string;
  readonly agent?: string;
}

export interface Hook extends HookScope {
  readonly event: HookEventName;
  readonly matcher: string;
  readonly action: Action;
  readonly file: string;
  readonly source: Source;
  /** Whether the matcher takes this tool, trigger or agent type. */
  matches(value: string): boolean;
}

/** The names of a matcher that only lists names. */
export function namesIn(matcher: string): string[] {
  return NAME_LIST.test(matcher) ? matcher.split(/[,|]/).map((name) => name.trim()) : [];
}

/** Plain names must be equal. Anything else is a regular expression, which may match anywhere. */
function compileMatcher(matcher: string): Hook["matches"] {
  if (matcher === "" || matcher === "*") return () => true;
  const names = namesIn(matcher);
  if (names.length > 0) return (value) => names.includes(value);
  const pattern = new RegExp(matcher);
  return (value) => pattern.test(value);
}

/** The program and arguments of a command hook, or nothing. */
export function commandWords(action: Action): string[] {
  return action.type === "command" ? [action.command, ...(action.args ?? [])] : [];
}

function readAction(source: Source, event: HookEventName, entry: unknown): Action | undefined {
  const fields = withoutNulls(recordOf(entry));
  const type = String(fields.type ?? "command").toLowerCase();
  if (type === "agent" || type === "mcp_tool") {
    if (event === "PreToolUse") throw new Error(`hooks of the type ${type} do not run here`);
    return void source.unsupported.add(`${event} hooks of the type ${type}`);
  }
  const action = actionSchema.parse({ ...fields, type });
  if (action.type === "prompt" && !EVENTS_WITH_PROMPT_HOOKS.test(event)) throw new Error("it cannot be a prompt hook");
  if (action.type === "command" && !action.args && action.command.includes("${user_config.")) {
    throw new Error("an option cannot stand in a shell command; use args, or $CLAUDE_PLUGIN_OPTION_KEY");
  }
  for (const word of commandWords(action)) source.checkPathsIn(word);
  return action;
}

/** Adds the hooks of a `hooks` object. A bad entry is named, and the others load. */
export async function readHooks(source: Source, file: string, hooks: unknown, scope: HookScope = {}): Promise<void> {
  if (hooks === undefined || hooks === null) return;
  if (!isRecord(hooks)) throw new Error('"hooks" must map events to lists of hooks');
  for (const [name, groups] of Object.entries(hooks)) {
    const named = EVENTS.find((each) => each.toLowerCase() === name.toLowerCase());
    if (!named) {
      if (Array.isArray(groups) && groups.length > 0) source.unsupported.add(`${name} hooks`);
      if (/^pre[-_ ]?tool/i.test(name))
        source.missingGuards.add(`${relative(source.root, file)}: write ${name} as PreToolUse`);
      continue;
    }
    const event = scope.agent && named === "Stop" ? "SubagentStop" : named;
    for (const group of listOf(groups).map(recordOf)) {
      // An entry that has no list of its own is taken as the hook itself.
      for (const entry of listOf(group.hooks ?? group)) {
        const read = (): void => {
          const action = readAction(source, event, entry);
          const matcher = listOf(group.matcher).join("|").trim();
          const matches = compileMatcher(matcher);
          if (OCCASIONS[event]?.some(matches) === false) source.unsupported.add(`${event} hooks for ${matcher}`);
          else if (action) source.hooks.push({ event, matcher, matches, action, file, source, ...scope });
        };
        const mayGuard = GUARD_EVENTS.test(event);
        await source.attempt(`a ${event} hook in ${relative(source.root, file)}`, read, { mayGuard });
      }
    }
  }
}
