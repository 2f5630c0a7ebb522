import { type ExtensionAPI, oneLine, type SessionEntry, textOf } from "@pi-host/core";
import * as z from "zod";

const MAX_SESSIONS = 50;
const MAX_HITS = 10;
const MAX_HIT_LENGTH = 500;

/** What the user and the model said, a paragraph at a time. Tools' results are left out. */
function paragraphsOf(entry: SessionEntry): string[] {
  if (entry.type !== "message") return [];
  const { message } = entry;
  if (message.role !== "user" && message.role !== "assistant") return [];
  return textOf(message.content).split("\n\n");
}

export function activate(pi: ExtensionAPI): void {
  pi.registerTool({
    name: "search_sessions",
    description: "Finds what was said in this project's earlier sessions, newest first. All the words must occur.",
    parameters: z.object({ words: z.string().trim().min(1) }),
    annotations: { readOnlyHint: true },
    async execute(_toolCallId, params, signal) {
      const words = params.words.toLowerCase().split(/\s+/);
      const fits = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
      const earlier = (await pi.listSessions()).filter(({ id }) => id !== pi.sessionId);
      const lines: string[] = [];
      for (const { id, title = id, updatedAt } of earlier.slice(0, MAX_SESSIONS)) {
        if (lines.length >= MAX_HITS || signal.aborted) break;
        const source = `${updatedAt.slice(0, 10)}, ${title}`;
        try {
          const hits = (await pi.readSession(id)).flatMap(paragraphsOf).filter(fits);
          lines.push(...hits.slice(0, MAX_HITS).map((hit) => `${source}: ${oneLine(hit, MAX_HIT_LENGTH)}`));
        } catch {
          lines.push(`${source}: this session could not be searched.`);
        }
      }
      return { content: [{ type: "text", text: lines.slice(0, MAX_HITS).join("\n") || "Nothing was found." }] };
    },
  });
}
