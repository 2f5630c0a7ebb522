import { type ExtensionAPI, oneLine } from "@pi-host/core";
import * as z from "zod";
import type { Limits } from "../limits.ts";
import { createThreadQueue } from "../support/threads.ts";

const MAX_TITLE_LENGTH = 100;

const parameters = z.object({
  code: z.string().min(1).describe("The body of an async function"),
  timeout: z.number().positive().optional().describe("Seconds"),
});

const DESCRIPTION = [
  "Runs JavaScript that calls tools, to chain many calls, run them in parallel, or filter a large result.",
  "`await tools.NAME(args)` calls any tool, loaded or not, and gives `{ text, structuredContent?, images? }` or throws.",
  '`await api("NAME or namespace")` and `await api({ query })` give signatures.',
  "You see only what you `return`, `console.log` or pass to `image()`.",
  "`store(key, value)` and `load(key)` keep data between scripts. There is no Node, network or timer.",
].join(" ");

export function registerCodemode(pi: ExtensionAPI, limits: Limits): void {
  const inThread = createThreadQueue(pi, limits);
  pi.registerTool({
    name: "codemode",
    description: `${DESCRIPTION} The default timeout is ${limits.scriptSeconds}.`,
    parameters,
    exposure: "model-only",
    actsOnlyThroughTools: true,
    card: ({ code }) => ({ kind: "execute", title: `Script: ${oneLine(code, MAX_TITLE_LENGTH)}` }),
    async execute(_id, { code, timeout = limits.scriptSeconds }, signal, _onUpdate, ctx) {
      const { runScript } = await import("./run-script.ts");
      // A Markdown fence is valid JavaScript, and would fail with an error that says nothing of it.
      const script = code.replace(/^\s*```\w*(\n.*)```\s*$/s, "$1");
      return inThread(signal, () => runScript(pi, ctx, script, { ...limits, scriptSeconds: timeout }));
    },
  });
}
