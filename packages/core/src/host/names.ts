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
  /** The same claims by their name in small letters, since rules and people take `Bash` for `bash`. */
  readonly #alike = new Map<string, Map<Item, Disposer>>();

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
    const key = name.toLowerCase();
    const alike = this.#alike.get(key) ?? new Map<Item, Disposer>();
    const [first] = alike.keys();
    const rival = rank === RANK.sandboxed ? (others[0] ?? first) : others.find((other) => rankOf(other) === rank);
    if (rival) return void lose(item, rival);

    if (first && rankOf(first) === RANK.sandboxed) {
      lose(first, item);
      alike.get(first)?.();
    }
    const claims = [...(this.#claims.get(name) ?? []), item];
    claims.sort((a, b) => rankOf(b) - rankOf(a));
    this.#claims.set(name, claims);
    const remove = (): void => {
      if (!alike.delete(item)) return;
      if (alike.size === 0) this.#alike.delete(key);
      const left = this.#claims.get(name)?.filter((other) => other !== item) ?? [];
      if (left.length > 0) this.#claims.set(name, left);
      else this.#claims.delete(name);
    };
    this.#alike.set(key, alike.set(item, remove));
    return remove;
  }
}
