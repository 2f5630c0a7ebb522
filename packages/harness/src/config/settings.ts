import { join } from "node:path";
import type { PermissionRules, QueueMode } from "@pi-host/core";
import { MAX_TIMER_MS } from "@pi-host/support/waiting";
import * as z from "zod";
import type { PermissionMode, ThinkingLevel } from "../contract.ts";
import { HarnessError } from "../errors.ts";
import { DEFAULT_HARNESS_LIMITS, type HarnessLimits } from "../limits.ts";
import { checkConfig, readJsonFile, spelledExactly } from "./json-file.ts";
import { ruleListsSchema } from "./rule-lists.ts";

export const THINKING_LEVELS: readonly ThinkingLevel[] = ["off", "minimal", "low", "medium", "high", "xhigh", "max"];
export const PERMISSION_MODES: readonly PermissionMode[] = ["ask", "accept-edits", "read-only", "allow-all"];

/** `settings.json`, with its defaults. Other keys belong to extensions. */
export interface Settings {
  readonly [key: string]: unknown;
  readonly model?: string;
  readonly thinkingLevel: ThinkingLevel;
  /** A standard mode, or one that an extension adds. */
  readonly mode: string;
  readonly permissions: PermissionRules;
  readonly steeringMode: QueueMode;
  readonly followUpMode: QueueMode;
  readonly tools: { readonly remove: string[]; readonly distrustAnnotations: string[] };
  readonly compaction: {
    readonly enabled: boolean;
    readonly reserveTokens: number;
    readonly keepRecentTokens: number;
    readonly maxTokens: number;
    readonly coldTokens: number;
  };
  readonly cacheRetention: "short" | "long";
  readonly retry: { readonly maxRetries: number; readonly baseDelayMs: number };
  readonly limits: Partial<HarnessLimits>;
  readonly extensionPaths: string[];
  readonly requiredExtensions: string[];
  readonly unguardedExtensions: string[];
  readonly extensions: Readonly<Record<string, unknown>>;
}

/** The keys of our own packages, which may be absent from a session. */
const KNOWN_ELSEWHERE = ["$schema", "mcp", "plugins", "twin", "confine", "api"];

/** `x_{a,b}` is short for `x_a` and `x_b`. */
function withoutBraces(pattern: string): string[] {
  const [braces, choices = ""] = /\{([^{}]*)\}/.exec(pattern) ?? [];
  if (!braces) return [pattern];
  return choices.split(",").flatMap((choice) => withoutBraces(pattern.replace(braces, () => choice.trim())));
}

/** Splits `a,b` into its patterns. It throws for a wildcard other than the star, which would remove nothing. */
export function splitPatterns(list: string): string[] {
  const patterns = (list.match(/(?:\{[^}]*\}|[^,\s])+/g) ?? []).flatMap(withoutBraces);
  const unknown = patterns.find((pattern) => /[?[\]{}()!|]/.test(pattern));
  if (unknown) throw new HarnessError("invalid_config", `${unknown} names no tool to remove: the only wildcard is *`);
  return patterns;
}

const oneOf = <Value extends string>(values: readonly Value[], initial: Value) =>
  z.string().trim().toLowerCase().pipe(z.enum(values)).default(initial);
const names = z.array(z.string().trim().min(1)).default([]);
const count = z.int().nonnegative();
const queueModes: readonly QueueMode[] = ["all", "one-at-a-time"];

const shape = {
  model: z.string().trim().optional(),
  thinkingLevel: oneOf(THINKING_LEVELS, "medium"),
  mode: z.string().trim().min(1).default("ask"),
  permissions: ruleListsSchema.default({}),
  steeringMode: oneOf(queueModes, "all"),
  followUpMode: oneOf(queueModes, "one-at-a-time"),
  tools: z
    .strictObject({ remove: names.transform((lists) => lists.flatMap(splitPatterns)), distrustAnnotations: names })
    .prefault({}),
  compaction: z
    .strictObject({
      enabled: z.boolean().default(true),
      reserveTokens: count.default(16_384),
      keepRecentTokens: count.default(20_000),
      maxTokens: z.int().positive().default(200_000),
      coldTokens: z.int().positive().default(100_000),
    })
    .prefault({}),
  cacheRetention: oneOf(["short", "long"], "short"),
  retry: z.strictObject({ maxRetries: count.default(3), baseDelayMs: count.default(2_000) }).prefault({}),
  limits: z
    .partialRecord(z.enum(Object.keys(DEFAULT_HARNESS_LIMITS)), z.int().positive().max(MAX_TIMER_MS))
    .default({}),
  extensionPaths: names,
  requiredExtensions: names,
  unguardedExtensions: names,
  extensions: z.record(z.string(), z.unknown()).default({}),
};
const schema = z.looseObject(shape).superRefine(spelledExactly(Object.keys(shape)));

/** The top-level keys that nothing reads. One may be a misspelt rule. */
export function unusedKeys(settings: Settings, ownedByExtensions: readonly (string | undefined)[]): string[] {
  const used = [...Object.keys(shape), ...KNOWN_ELSEWHERE, ...ownedByExtensions];
  return Object.keys(settings).filter((key) => !used.includes(key));
}

export function settingsPath(home: string): string {
  return join(home, "settings.json");
}

/** A broken file is an error, not a reason for defaults: it may hold the rules that keep a tool from running. */
export function readSettings(home: string): Settings {
  const path = settingsPath(home);
  return checkConfig(schema, readJsonFile(path, { uniqueKeys: true }) ?? {}, path);
}
