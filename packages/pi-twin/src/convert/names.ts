import { createHash } from "node:crypto";

/** What hosted providers accept. */
const MAX_NAME_LENGTH = 64;
const HASH_LENGTH = 8;

/** A name that providers accept. One that has to change gets a hash of the original, so two never become one. */
export function legalToolName(name: string): string {
  const legal = name.replace(/[^\w-]/g, "_");
  if (legal === name && name !== "" && name.length <= MAX_NAME_LENGTH) return name;
  const hash = createHash("sha256").update(name).digest("hex").slice(0, HASH_LENGTH);
  return `${legal.slice(0, MAX_NAME_LENGTH - HASH_LENGTH - 1)}_${hash}`;
}

/** What makes two servers the same one: `Docs-API`, `docs api` and `docs_api` share a key. */
export function serverKey(name: string): string {
  return name.replace(/\W/g, "_").toLowerCase();
}

/** The key of the MCP server that a namespace stands for, if it stands for one. */
export function serverOf(namespace: { name: string } | undefined): string | undefined {
  return namespace?.name.startsWith("mcp__") ? serverKey(namespace.name.slice("mcp__".length)) : undefined;
}

/** Pi's advice names its `/mcp` command, which here belongs to pi-mcp. */
export function withTwinCommand(text: string): string {
  return text.replace(/(?<=\b[Rr]un |Usage: |\(|, )\/mcp(?![\w/-])/g, "/twin mcp");
}
