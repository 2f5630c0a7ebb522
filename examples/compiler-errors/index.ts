import type { ExtensionAPI } from "@pi-host/core";
import * as z from "zod";

const MAX_LINES = 20;
const SECONDS = 60;

/** For Rust: `{ "command": ["cargo", "check", "--quiet", "--message-format=short"], "endings": [".rs"] }`. */
const settingsSchema = z.object({
  command: z.tuple([z.string()], z.string()).default(["tsc", "--noEmit", "--pretty", "false"]),
  endings: z.array(z.string()).default([".ts", ".tsx"]),
});

export function activate(pi: ExtensionAPI): void {
  const { command, endings } = pi.settings(settingsSchema);
  const [program, ...args] = command;
  const isSource = (path: string) => endings.some((ending) => path.endsWith(ending));

  pi.on(
    "tool_result",
    async ({ effects, content, isError }, { signal }) => {
      if (isError || !effects.writes.some(isSource)) return;
      const { code, killed, stdout, stderr } = await pi.exec(program, args, { signal, timeout: SECONDS * 1000 });
      if (code === 0 || killed) return;

      const lines = `${stdout}${stderr}`.trim().split("\n");
      const rest = lines.length > MAX_LINES ? `\n… and ${lines.length - MAX_LINES} more lines` : "";
      const text = `The compiler now reports:\n${lines.slice(0, MAX_LINES).join("\n")}${rest}`;
      return { content: [...content, { type: "text", text }] };
    },
    // A compiler that is missing is no reason to withhold the edit's result.
    { effect: "writes", onError: "skip", timeoutMs: (SECONDS + 5) * 1000 },
  );
}
