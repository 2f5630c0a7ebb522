import type { Disposer } from "../data/extension.ts";
import type { Extension } from "./extension.ts";

/** One extension's claim to a name. */
export interface Claim {
  readonly extension: Extension;
  /** It stands for a template or a skill. */
  readonly fromFile?: boolean;
}

/** The highest rank holds a name. A sandboxed extension ranks lowest, because an agent can install one unasked. */
const RANK = { sandboxed: 0, builtin: 1, file: 2, unsandboxed: 3 } as const;

function rankOf({ extension: { identity }, fromFile }: Claim): number {
  if (identity.sandboxed) return RANK.sandboxed;
  if (fromFile) return RANK.file;
  return identity.builtin ? RANK.builtin : RANK.unsandboxed;
}

/** Who holds which name among tools, commands, modes or prompt sections. What yields returns when its rival goes. */
export class Names<Item extends Claim> {
  /** The holder comes first. */
  readonly #claims = new Map<string, Item[]>();

  get(name: string): Item | undefined {
    return this.#claims.get(name)?.[0];
  }

  get holders(): Item[] {
    return [...this.#claims.values()].flatMap((claims) => claims.slice(0, 1));
  }

  /** Returns nothing when the claim is refused. The user is told of a loser that cannot return. */
  add(name: string, item: Item, what: string): Disposer | undefined {
    const lose = (loser: Item, winner: Item): void =>
      void loser.extension.report(`cannot add ${what}, because ${winner.extension.name} has it`);
    const rank = rankOf(item);
    const others = this.#claims.get(name) ?? [];
    const rival = others.find((other) => rank === RANK.sandboxed || rankOf(other) === rank);
    if (rival) return void lose(item, rival);

    const displaced = others.find((other) => rankOf(other) === RANK.sandboxed);
    if (displaced) lose(displaced, item);
    const claims = [...others.filter((other) => other !== displaced), item];
    claims.sort((a, b) => rankOf(b) - rankOf(a));
    this.#claims.set(name, claims);
    return () => {
      const left = this.#claims.get(name)?.filter((other) => other !== item) ?? [];
      if (left.length > 0) this.#claims.set(name, left);
      else this.#claims.delete(name);
    };
  }
}
