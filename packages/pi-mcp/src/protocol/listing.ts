import type { Client } from "@modelcontextprotocol/client";
import { errorMessage } from "@pi-host/core";
import type { Limits } from "../limits.ts";
import { METHOD_NOT_FOUND, ServerError } from "../server/errors.ts";
import { type Json, listOf, textOf } from "../support/json.ts";
import type { Listing, Request } from "./connection.ts";

export type Send = (request: Request, signal: AbortSignal) => Promise<Json>;

/** Asks a server for everything that it offers. Only a failure to list the tools that it announced is fatal. */
export async function fetchListing(client: Client, send: Send, limits: Limits, signal: AbortSignal): Promise<Listing> {
  const { tools: hasTools, prompts: hasPrompts, resources } = client.getServerCapabilities() ?? {};
  const problems: string[] = [];

  async function list(kind: "tools" | "prompts", deadline: AbortSignal): Promise<unknown[]> {
    let items: unknown[] = [];
    const cursors = new Set<unknown>();
    for (let cursor: unknown; !cursors.has(cursor) && items.length <= limits[kind]; ) {
      cursors.add(cursor);
      const page = await send({ method: `${kind}/list`, params: cursor === undefined ? {} : { cursor } }, deadline);
      const added = listOf(page[kind]);
      for (const item of added) items.push(item);
      // Some servers end with an empty cursor, which the protocol counts as a real one.
      cursor = page.nextCursor === "" ? undefined : (page.nextCursor ?? undefined);
      if (cursors.size > limits[kind]) break;
    }
    if (items.length > limits[kind]) {
      problems.push(`only its first ${limits[kind]} ${kind} are used (mcp.limits.${kind})`);
      items = items.slice(0, limits[kind]);
    }
    return items;
  }

  const absent = (error: unknown): boolean => error instanceof ServerError && error.code === METHOD_NOT_FOUND;
  const briefly = (): AbortSignal => AbortSignal.any([signal, AbortSignal.timeout(limits.probeMs)]);
  const listTools = (): Promise<unknown[]> | unknown[] => {
    if (hasTools) return list("tools", signal).catch((error: unknown) => (absent(error) ? [] : Promise.reject(error)));
    // A server that announces nothing at all has usually just forgotten to.
    return hasPrompts || resources ? [] : list("tools", briefly()).catch(() => []);
  };
  const listPrompts = (): Promise<unknown[]> =>
    list("prompts", briefly()).catch((error: unknown) => {
      if (!absent(error)) problems.push(`its prompts could not be listed: ${errorMessage(error)}`);
      return [];
    });

  const [tools, prompts] = await Promise.all([listTools(), hasPrompts ? listPrompts() : []]);
  const about = client.getServerVersion();
  return {
    modern: client.getProtocolEra() === "modern",
    description: textOf(about?.description) ?? textOf(about?.title),
    instructions: textOf(client.getInstructions()),
    tools,
    prompts,
    hasResources: resources !== undefined,
    problems,
  };
}
