import type { ExtensionAPI } from "@pi-host/core";
import * as z from "zod";

export function activate(pi: ExtensionAPI): void {
  pi.registerTool({
    name: "count_words",
    description: "Counts the words of a text.",
    parameters: z.object({ text: z.string().describe("The text to count") }),
    annotations: { readOnlyHint: true },
    execute(_toolCallId, { text }) {
      const words = text.match(/\S+/g) ?? [];
      return { content: [{ type: "text", text: `Words: ${words.length}` }] };
    },
  });
}
