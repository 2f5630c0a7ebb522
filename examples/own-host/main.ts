// Calls an extension's tool from a shell, with core alone: node main.ts EXTENSION [TOOL [JSON]]
import { pathToFileURL } from "node:url";
import { ExtensionHost, type HarnessBridge } from "@pi-host/core";

const [file = "", toolName, json = "{}"] = process.argv.slice(2);

const bridge: HarnessBridge = {
  sessionId: crypto.randomUUID(),
  cwd: process.cwd(),
  notify: ({ level, text }) => console.error(`${level}: ${text}`),
};
const host = new ExtensionHost(bridge);

try {
  const activation = await host.activate({
    name: file,
    activate: async (pi) => (await import(pathToFileURL(file).href)).activate(pi),
  });
  if (!activation.ok) throw new Error(activation.message);
  await host.observe("session_start", { reason: "new" });
  await host.waitForBarriers();

  if (toolName) {
    const { result, isError } = await host.callTool({ toolCallId: "1", toolName, input: JSON.parse(json) });
    for (const part of result.content) if (part.type === "text") console.log(part.text);
    process.exitCode = isError ? 1 : 0;
  } else {
    for (const tool of host.declaredTools) console.log(`${tool.name}: ${tool.description}`);
  }
} finally {
  await host.close();
}
