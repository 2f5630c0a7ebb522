import { resolve } from "node:path";
import type { Content, ExtensionAPI, ExtensionContext, Message, ToolResultMessage } from "@pi-host/core";
import { canonicalPath } from "@pi-host/support/paths";
import { quotedFile } from "@pi-host/support/quoted-file";
import { fingerprint as fingerprintOf } from "./disk-history.ts";

const MAIN = "";
/** Each subagent and each script is a reader, so those that were used longest ago are forgotten. */
const MAX_READERS = 500;

// Some editors give a buffer without its last line ending.
const fingerprint = (text: string): string => fingerprintOf(text.trimEnd());

/** A part of a file's plain text, in characters. Without `to`, it goes to the end. */
export interface Span {
  readonly from: number;
  readonly to?: number;
}

const WHOLE: Span = { from: 0 };
const NOTHING: Span = { from: 0, to: 0 };

/** A look at a file. */
interface Sight {
  readonly path: string;
  readonly fingerprint: string;
  readonly span: Span;
}

/** The `details` of a result, from which a later process learns what the model saw. */
export interface SeenDetails {
  /** `shown` is how many characters the result must keep, since the host or a redactor may shorten it. */
  readonly seen: Sight & { readonly shown: number };
}

/** How much a reader knows of a file's present text. */
export type Knowledge = "whole" | "part" | "outdated" | "none";

/** What the main model, one subagent or one script has seen. */
class Reader {
  readonly #files = new Map<string, { fingerprint: string; spans: Span[] }>();

  add({ path, fingerprint, span }: Sight): void {
    const known = this.#files.get(path);
    if (known?.fingerprint === fingerprint) known.spans.push(span);
    else this.#files.set(path, { fingerprint, spans: [span] });
  }

  knows(path: string, text: string): Knowledge {
    const known = this.#files.get(path);
    if (!known) return "none";
    if (known.fingerprint !== fingerprint(text)) return "outdated";
    let reached = 0;
    for (const { from, to = Number.POSITIVE_INFINITY } of known.spans.sort((a, b) => a.from - b.from)) {
      if (from <= reached) reached = Math.max(reached, to);
    }
    return reached === Number.POSITIVE_INFINITY ? "whole" : "part";
  }
}

const readerId = (ctx: ExtensionContext): string => ctx.callerId ?? ctx.agent?.id ?? MAIN;

/** The messages of the main conversation, as far back as the model's context goes. */
function messagesInContext({ sessionManager }: ExtensionContext): Message[] {
  const branch = sessionManager.getBranch();
  const compaction = branch.findLast((entry) => entry.type === "compaction");
  const start = branch.findIndex((entry) => entry.id === compaction?.firstKeptEntryId || entry === compaction);
  return branch.slice(Math.max(0, start)).flatMap((entry) => (entry.type === "message" ? entry.message : []));
}

function textsOf({ content }: { content: string | readonly Content[] }): string[] {
  return typeof content === "string" ? [content] : content.flatMap((part) => (part.type === "text" ? part.text : []));
}

/** What a result showed, if all of that reached the model. */
function sightIn(result: ToolResultMessage): Sight | undefined {
  if (!["read", "write", "edit"].includes(result.toolName)) return undefined;
  const { seen } = Object(result.details) as Partial<SeenDetails>;
  if (!seen?.span) return undefined;
  return textsOf(result).join("").length >= seen.shown ? seen : { ...seen, span: NOTHING };
}

/** What each reader has seen of each file, so that `write` never replaces text that its caller knows nothing of. */
export class SeenFiles {
  readonly #pi: ExtensionAPI;
  readonly #readers = new Map<string, Reader>();
  /** The models whose turn is under way. They wrote all of its calls before any of its results came. */
  readonly #inTurn = new Set<string>();

  constructor(pi: ExtensionAPI) {
    this.#pi = pi;
    const forget = (_event: unknown, ctx: ExtensionContext): void => void this.#readers.delete(readerId(ctx));
    const endTurn = ({ toolResults }: { toolResults: ToolResultMessage[] }, ctx: ExtensionContext): void => {
      this.#inTurn.delete(readerId(ctx));
      for (const sight of toolResults.map(sightIn)) if (sight) this.#reader(ctx).add(sight);
    };
    pi.on("session_tree", forget);
    pi.on("session_compact", forget, { children: true });
    pi.on("turn_start", (_event, ctx) => void this.#inTurn.add(readerId(ctx)), { children: true });
    pi.on("turn_end", endTurn, { children: true });
  }

  /** Notes a result of `shown` characters, after which the caller knows that span of the file's `text`. */
  note(path: string, text: string, ctx: ExtensionContext, shown = 0, span: Span = WHOLE): SeenDetails {
    const seen = { path: canonicalPath(path), fingerprint: fingerprint(text), span, shown };
    if (shown === 0 || !this.#inTurn.has(readerId(ctx))) this.#reader(ctx).add(seen);
    return { seen };
  }

  knowledgeOf(path: string, text: string, ctx: ExtensionContext): Knowledge {
    if (text.trim() === "") return "whole";
    const realPath = canonicalPath(path);
    const knowledge = this.#reader(ctx).knows(realPath, text);
    if (knowledge === "whole" || readerId(ctx) !== MAIN) return knowledge;
    const logged = this.#readLog(realPath, ctx).knows(realPath, text);
    return logged === "none" ? knowledge : logged;
  }

  #reader(ctx: ExtensionContext): Reader {
    const id = readerId(ctx);
    const reader = this.#readers.get(id) ?? new Reader();
    this.#readers.delete(id);
    this.#readers.set(id, reader);
    if (this.#readers.size > MAX_READERS) this.#readers.delete(this.#readers.keys().next().value as string);
    return reader;
  }

  /** The log also has what an earlier process showed, and the files that the user mentioned. */
  #readLog(path: string, ctx: ExtensionContext): Reader {
    const reader = new Reader();
    const messages = messagesInContext(ctx);
    const end = this.#inTurn.has(MAIN) ? messages.findLastIndex(({ role }) => role === "assistant") : undefined;
    for (const message of messages.slice(0, end)) {
      const sight = message.role === "toolResult" ? sightIn(message) : undefined;
      if (sight?.path === path) reader.add(sight);
      if (message.role !== "user") continue;
      for (const quoted of textsOf(message).map(quotedFile)) {
        if (!quoted || canonicalPath(resolve(this.#pi.cwd, quoted.place)) !== path) continue;
        reader.add({ path, fingerprint: fingerprint(quoted.text), span: WHOLE });
      }
    }
    return reader;
  }
}
