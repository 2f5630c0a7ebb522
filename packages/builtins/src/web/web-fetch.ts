import { type ExtensionAPI, oneLine, type ToolContext, type ToolResult, textOf } from "@pi-host/core";
import * as z from "zod";
import type { Limits } from "../limits.ts";
import { withKnownArguments } from "../support/arguments.ts";
import { textResult } from "../support/text.ts";
import { createThreadQueue } from "../support/threads.ts";
import { webAddress } from "./address.ts";

const MAX_TITLE_LENGTH = 300;
const KEPT_PAGES = 4;
const ERROR_PAGE_CHARACTERS = 1_000;

const parameters = z.object({
  url: z.string().min(1),
  offset: z.number().min(0).optional().describe("The character to go on from"),
});

/** The part from `offset` on, which ends at a line's end where one is near. */
function partOf(text: string, offset: number, size: number): ToolResult {
  if (text === "") return textResult("The page has no text. It may need JavaScript.");
  if (offset >= text.length) throw new Error(`The page ends at character ${text.length}, before offset ${offset}.`);
  if (text.length - offset <= size) return textResult(text.slice(offset).toWellFormed());
  const lineEnd = text.lastIndexOf("\n", offset + size - 1) + 1;
  const end = lineEnd > offset + size / 2 ? lineEnd : offset + size;
  const note = `[Characters ${offset}-${end} of ${text.length}. Continue with offset=${end}.]`;
  return textResult(`${text.slice(offset, end).toWellFormed()}\n${note}`);
}

/** The tool `web_fetch`. */
export function activateWebFetch(pi: ExtensionAPI, limits: Limits): void {
  const inTurn = createThreadQueue(pi, limits);
  /** The last pages, so that the parts of one fit together. */
  const pages = new Map<string, string>();

  async function fetchText(url: URL, ctx: ToolContext): Promise<string> {
    const { download } = await import("./download.ts");
    const page = await inTurn(ctx.signal, () => download(pi, url, limits, ctx.signal));
    if ("movedTo" in page) {
      // As a call of its own, so that rules, gates and the user decide on the new host.
      const { result, isError } = await ctx.executeTool("web_fetch", { url: page.movedTo });
      const text = textOf(result.content);
      const noted = `[It redirects to ${oneLine(page.movedTo, MAX_TITLE_LENGTH)}]\n\n${text}`;
      if (isError) throw new Error(noted);
      // A script would take the note for a part of the page.
      return ctx.callerId ? text : noted;
    }
    if (page.status < 400) return page.text;
    throw new Error(`${url.host} answered ${page.status}.\n\n${page.text.slice(0, ERROR_PAGE_CHARACTERS)}`.trimEnd());
  }

  pi.registerTool({
    name: "web_fetch",
    description: "Fetches an http or https page, and gives its main content as Markdown. A long page comes in parts.",
    parameters,
    annotations: { readOnlyHint: true, openWorldHint: true },
    prepareArguments: (input) => withKnownArguments(parameters, input),
    effects: ({ url }) => ({ fetches: [webAddress(url).href] }),
    card: ({ url }) => ({ kind: "fetch", title: `Fetch ${oneLine(webAddress(url).href, MAX_TITLE_LENGTH)}` }),
    async execute(_id, { url: given, offset = 0 }, _signal, _onUpdate, ctx) {
      const url = webAddress(given);
      const text = (offset > 0 && pages.get(url.href)) || (await fetchText(url, ctx));
      pages.delete(url.href);
      pages.set(url.href, text);
      if (pages.size > KEPT_PAGES) pages.delete(pages.keys().next().value as string);
      // A script would take a part for the whole.
      return partOf(text, Math.floor(offset), ctx.callerId ? text.length : limits.fetchPageCharacters);
    },
  });
}
