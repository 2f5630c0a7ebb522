import { readFileSync } from "node:fs";
import { errorMessage, hasErrorCode } from "@pi-host/core";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { isRecord } from "../convert/data.ts";

/** The entries of `mcpServers` by name, as written. Pi checks them. */
export type ServerEntries = Readonly<Record<string, unknown>>;

/** Reads Pi's `mcp.json`; a missing or blank file has no servers. An error gives the place and quotes nothing. */
export function readMcpFile(path: string): ServerEntries {
  const text = readText(path);
  const errors: ParseError[] = [];
  const document: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  if (errors[0]) {
    const lines = text.slice(0, errors[0].offset).split("\n");
    const column = (lines.at(-1)?.length ?? 0) + 1;
    throw new Error(`${path}:${lines.length}:${column}: ${printParseErrorCode(errors[0].error)}`);
  }
  const servers = isRecord(document) ? (document.mcpServers ?? {}) : undefined;
  if (!isRecord(servers)) throw new Error(`${path}: it needs an "mcpServers" object that maps names to servers`);
  return servers;
}

function readText(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    if (hasErrorCode(error, "ENOENT")) return "";
    throw new Error(`${path}: ${errorMessage(error)}`);
  }
}
