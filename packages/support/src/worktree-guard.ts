import { join, relative } from "node:path";
import { canonicalPath, isInside } from "./paths.ts";
import { projectOf } from "./project.ts";

type Voter = (
  call: { readonly effects: { readonly writes: readonly string[] } },
  ctx: { readonly cwd: string },
) => { decision: "deny"; reason: string } | undefined;

/** A vote that keeps whoever works in the worktree at `cwd` from changing the user's files, which a task often names. */
export function worktreeVoter(sessionFolder: string, cwd: string): Voter {
  const worktree = canonicalPath(projectOf(cwd));
  const checkout = canonicalPath(projectOf(sessionFolder));
  const isUsers = (path: string): boolean => isInside(checkout, path) && !isInside(worktree, path);
  return ({ effects }, ctx) => {
    const path = isInside(worktree, canonicalPath(ctx.cwd)) && effects.writes.map(canonicalPath).find(isUsers);
    if (!path) return undefined;
    const own = join(worktree, relative(checkout, path));
    return { decision: "deny", reason: `You work in a worktree, and ${path} is the user's file. Change ${own}.` };
  };
}
