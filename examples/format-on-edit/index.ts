import { resolve } from "node:path";
import type { ExtensionAPI } from "@pi-host/core";
import * as z from "zod";

/** A command for each file ending: `{ "formatters": { ".go": ["gofmt", "-w"] } }`. */
const settingsSchema = z.object({ formatters: z.record(z.string(), z.tuple([z.string()], z.string())).default({}) });

export function activate(pi: ExtensionAPI): void {
  const { formatters } = pi.settings(settingsSchema);

  pi.on(
    "tool_result",
    async ({ input, content, isError }, ctx) => {
      if (isError) return;
      const path = resolve(ctx.cwd, input.path);
      const formatter = Object.entries(formatters).find(([ending]) => path.endsWith(ending))?.[1];
      if (!formatter) return;

      const [program, ...args] = formatter;
      const { code, stderr } = await pi.exec(program, [...args, path], { signal: ctx.signal });
      const text = code === 0 ? `${program} formatted the file.` : `${program} could not format the file:\n${stderr}`;
      return { content: [...content, { type: "text", text }] };
    },
    // It hides nothing, so the result may pass when the formatter cannot start.
    { tool: ["write", "edit"], onError: "skip" },
  );
}
