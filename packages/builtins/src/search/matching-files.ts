import { firstInOrder, PLENTY, type Selection } from "./listing.ts";
import { inBatches } from "./ripgrep.ts";
import type { Scope } from "./scope.ts";

/** The files in which a pattern matches. */
export interface MatchingFiles {
  /** How many lines match in each, in order of name. */
  readonly counts: ReadonlyMap<string, number>;
  /** False when so many match that only the first `selection.count` were kept. */
  readonly isComplete: boolean;
}

/** `named` resolves to files that the walk would pass over. Without `walks`, only those are searched. */
export async function matchingFiles(
  scope: Scope,
  flags: readonly string[],
  { accepts, count, signal }: Selection,
  { named, walks }: { named: Promise<readonly string[]>; walks: boolean },
): Promise<MatchingFiles> {
  const counts = new Map<string, number>();
  // A count ends in a line break, so it is written at once and a timeout loses nothing.
  const counting = [...flags, "--count", "--with-filename", "--line-buffered", "--binary"];

  async function collect(args: readonly string[], enough: number): Promise<boolean> {
    let found = 0;
    let record = "";
    const onRecord = (line: string): boolean => {
      record += line;
      const [path = "", matches] = record.slice("./".length).split("\0");
      // A name may hold a line break.
      record = matches === undefined ? `${record}\n` : "";
      if (matches === undefined || !accepts(path)) return true;
      counts.set(path, Number(matches));
      return ++found < enough;
    };
    await scope.run([...counting, ...args], { separator: "\n", onRecord, signal });
    return found < enough;
  }

  const isComplete = !walks || (await collect(["./"], count + PLENTY));
  if (!isComplete) await collect(["--sort=path", "./"], count);
  for (const batch of inBatches((await named).filter(accepts))) await collect(batch, Number.POSITIVE_INFINITY);
  const paths = firstInOrder(counts.keys(), isComplete ? counts.size : count);
  return { counts: new Map(paths.map((path) => [path, counts.get(path) ?? 0])), isComplete };
}
