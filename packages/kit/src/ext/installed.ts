import { ExtensionStore, type InstalledVersion, resolveHome } from "@pi-host/harness/internal";

export const openStore = (): ExtensionStore => new ExtensionStore(resolveHome());

/** A version's heading, and under it what the version may do. */
export function describeVersion(name: string, { version, asks = [] }: InstalledVersion, state = ""): string {
  const lines = asks.length > 0 ? asks : ["sandboxed, with no permissions"];
  return [[name, version, state].filter(Boolean).join(" "), ...lines].join("\n  ");
}

export function listExtensions(): string {
  const versions = openStore()
    .list()
    .flatMap(({ name, active, pending }) => [
      ...(active ? [describeVersion(name, active)] : []),
      ...(pending ? [describeVersion(name, pending, `(waits for: pi-host ext approve ${name})`)] : []),
    ]);
  return versions.join("\n") || "No extension is installed with pi-host ext install.";
}

async function userAgrees(question: string): Promise<boolean> {
  const { confirm } = await import("@clack/prompts");
  return (await confirm({ message: question, initialValue: false })) === true;
}

export async function approveExtension(name: string): Promise<string> {
  const store = openStore();
  const installed = store.list();
  const { active, pending } = installed.find((each) => each.name === name) ?? {};
  if (!pending) {
    if (active) return `${name} needs no approval.`;
    const waiting = installed.filter((each) => each.pending).map((each) => each.name);
    throw new Error(`No extension named ${name} is installed. Waiting for approval: ${waiting.join(", ") || "none"}`);
  }
  const description = describeVersion(name, pending);
  if (process.stdin.isTTY && !(await userAgrees(`Approve ${description}`))) throw new Error(`${name} was not approved`);
  // By hash, so that a version installed while the question was open gains nothing from the answer.
  await store.approve(name, pending.hash);
  return `Approved ${description}`;
}

export async function removeExtension(name: string): Promise<string> {
  await openStore().remove(name);
  return `Removed ${name}. Its settings and data stay.`;
}
