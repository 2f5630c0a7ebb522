import { recordOf } from "./json.ts";
import { resolveGivenPath } from "./paths.ts";

type Effect = "reads" | "writes" | "runs";
type EffectsOf = (
  params: Record<string, unknown>,
  ctx: { cwd: string },
) => Partial<Record<Effect, string[]>> & { skipsGuarded?: boolean };

/** Pi's own tools, each with its effect and all of its arguments. */
const PI_TOOLS: ReadonlyMap<string, readonly [Effect, string]> = new Map([
  ["read", ["reads", "path offset limit"]],
  ["grep", ["reads", "pattern path glob ignoreCase literal context limit"]],
  ["find", ["reads", "pattern path limit"]],
  ["ls", ["reads", "path limit"]],
  ["write", ["writes", "path content"]],
  ["edit", ["writes", "path edits oldText newText"]],
  ["bash", ["runs", "command timeout"]],
]);

/**
 * Pi has no effects, but a tool that takes the place of one of its own keeps that one's meaning. One with a further
 * argument may do more, and gets none.
 */
export function effectsOfPiTool(name: string, parameters: unknown): EffectsOf | undefined {
  const [effect, known = ""] = PI_TOOLS.get(name) ?? [];
  const given = Object.keys(recordOf(recordOf(parameters).properties));
  const subject = effect === "runs" ? "command" : "path";
  if (!effect || !given.includes(subject) || !given.every((each) => known.split(" ").includes(each))) return undefined;
  if (effect === "runs") return ({ command }) => ({ runs: [String(command)] });
  return ({ path = "." }, { cwd }) => {
    // Pi drops an `@` before any path.
    const spellings = new Set([String(path), String(path).replace(/^@/, "")]);
    const opensNoFile = name === "find" || name === "ls";
    return {
      [effect]: [...spellings].map((each) => resolveGivenPath(each, cwd)),
      ...(opensNoFile && { skipsGuarded: true }),
    };
  };
}
