import { isDeepStrictEqual } from "node:util";
import type { DeclaredEffects, ToolKind } from "@pi-host/core";
import type { ForeignTool } from "@pi-host/core/host";
import type { Json } from "@pi-host/support/json";
import { resolveGivenPath } from "@pi-host/support/paths";

/** A call with our name for the tool, and our arguments. */
export interface OurCall {
  readonly toolName: string;
  readonly input: Json;
  /** Its folder, if that is not the session's. */
  readonly cwd?: string;
  /** What runs a command, if that is not bash. */
  readonly shell?: string;
}

/** One call of the agent's, as hooks see it. A patch of several files is a call for each. */
export interface Use {
  readonly calls: readonly OurCall[];
  /** The agent's arguments after a gate's change. Without it, a change refuses the call. */
  readonly toTheirs?: (changed: Json) => Json;
  /** The tool is the extension's own. */
  readonly isOwn?: boolean;
}

/** A tool that has the same name and arguments for both. */
export function asItIs(toolName: string, input: Json, isOwn = false): Use {
  return { calls: [{ toolName, input }], toTheirs: (changed) => changed, isOwn };
}

/** `theirs` with only what differs between two translations of it, so that what a translation drops is kept. */
export function withChanges(theirs: Json, before: Json, after: Json): Json {
  const changed = Object.keys({ ...before, ...after }).filter((key) => !isDeepStrictEqual(before[key], after[key]));
  const merged = { ...theirs, ...Object.fromEntries(changed.map((key) => [key, after[key]])) };
  return Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== undefined));
}

/** Our built-in tools that have effects: the effect, the argument that names it, and the card's kind. */
const BUILT_IN = new Map<string, readonly [keyof DeclaredEffects, string, ToolKind]>([
  ["read", ["reads", "path", "read"]],
  ["grep", ["reads", "path", "search"]],
  ["find", ["reads", "path", "search"]],
  ["ls", ["reads", "path", "search"]],
  ["write", ["writes", "path", "edit"]],
  ["edit", ["writes", "path", "edit"]],
  ["bash", ["runs", "command", "execute"]],
  ["web_fetch", ["fetches", "url", "fetch"]],
]);

/** The agent's tool behind a call, with the effects that our tool of that name has. */
export function foreignToolOf({ toolName, cwd, shell }: OurCall, owner: string, sessionFolder: string): ForeignTool {
  const known = BUILT_IN.get(toolName);
  if (!known) return { owner, cwd };
  const [effect, argument, kind] = known;
  const subjectOf = (input: Readonly<Json>): string => {
    const subject = input[argument] ?? (kind === "search" ? "." : undefined);
    if (typeof subject !== "string") throw new Error(`${toolName} needs text as its ${argument}`);
    return subject;
  };
  return {
    owner,
    cwd,
    annotations: effect === "reads" ? { readOnlyHint: true } : {},
    card: (input) => ({ kind, title: `${toolName} ${subjectOf(input)}` }),
    effects(input) {
      const subject = subjectOf(input);
      if (argument !== "path") return { [effect]: [subject], shell };
      // Pi drops an `@` before a path, and Claude Code the spaces around it.
      const spellings = new Set([subject, subject.replace(/^@/, ""), subject.trim()]);
      return { [effect]: [...spellings].map((path) => resolveGivenPath(path, cwd ?? sessionFolder)) };
    },
  };
}
