import type { Extension } from "../host/extension.ts";

/**
 * Decides who keeps a name, and tells the user of the loser. The holder does, unless only it is sandboxed: an agent can
 * install such an extension unasked, so loading first must not let it stand in for one that the user chose.
 */
export function winsName(newcomer: Extension, holder: Extension | undefined, what: string): boolean {
  if (!holder) return true;
  const wins = holder.identity.sandboxed === true && !newcomer.identity.sandboxed;
  const [winner, loser] = wins ? [newcomer, holder] : [holder, newcomer];
  loser.report(`cannot add ${what}, because ${winner.name} has it`);
  return wins;
}
