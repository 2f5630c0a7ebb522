// A host made with core alone, and a test made with the test host. Prints what each saw, as JSON.
import { ExtensionHost, type HarnessBridge } from "@pi-host/core";
import type { ExtensionSource } from "@pi-host/core/host";
import { readMcpConfig } from "@pi-host/core/mcp-config";
import { createTestHost } from "@pi-host/core/testing";
import { activate } from "./notes-extension.ts";
import servers from "./servers-extension.ts";

const ignore = () => undefined;
const seen: string[] = [];
const bridge: HarnessBridge = {
  sessionId: "one",
  cwd: process.cwd(),
  notify: ({ text }) => seen.push(text),
  conversation: {
    sessionManager: {
      getSessionId: () => "one",
      getSessionFile: () => undefined,
      getSessionName: () => undefined,
      getHeader: () => ({ type: "session", version: 1, id: "one", timestamp: "", cwd: process.cwd() }),
      getEntries: () => [],
      getBranch: () => [],
      getLeafId: () => null,
    },
    reply: (markdown) => seen.push(markdown),
    appendEntry: (customType) => seen.push(`entry ${customType}`),
    getSessionOptions: () => ({ autoCompact: false, steeringMode: "all", followUpMode: "all" }),
    isIdle: () => true,
    compact: async () => undefined,
    commandsChanged: ignore,
    toolSelectionChanged: ignore,
    send: ignore,
    holdRun: ignore,
    setPlan: ignore,
    setLeaf: ignore,
    setSessionName: ignore,
    setSessionOptions: ignore,
    getContextUsage: ignore,
    abort: ignore,
    reload: ignore,
  },
  toolCalls: {
    authorize: (call) =>
      call.input.text === "no" ? { outcome: "denied", reason: "Refused by the host" } : { outcome: "allowed" },
  },
};
const host = new ExtensionHost(bridge, { limits: { handlerMs: 20_000 } });
const config = { mcpServers: { docs: { type: "http", url: "http://127.0.0.1/mcp" } } };
host.setClientMcpServers(readMcpConfig(config, { env: () => undefined, workspaceFolder: process.cwd() }).servers);

const sources: ExtensionSource[] = [
  { name: "notes", activate },
  { name: "servers", activate: servers },
];
for (const source of sources) await host.activate(source);
await host.observe("session_start", { reason: "new" });
await host.waitForBarriers();
for (const text of ["milk", "no"]) {
  const { result } = await host.callTool({ toolCallId: text, toolName: "todo", input: { text } });
  for (const part of result.content) if (part.type === "text") seen.push(part.text);
}
await host.runCommand("plan", "the day");
seen.push((await host.transform("input", { text: "ping", source: "rpc" })).text, ...(await host.promptSections()));
await host.close();

const testHost = createTestHost({ settings: { prefix: "Kept" } });
await testHost.activate(activate);
const verdict = await testHost.fire("tool_call", {
  toolCallId: "1",
  toolName: "bash",
  input: { command: "git commit --no-verify" },
  annotations: {},
  owner: "builtins",
});
const tested = [verdict.blocked && verdict.reason, (await testHost.callTool("todo", { text: "a", times: 2 })).text];
await testHost.close();

console.log(JSON.stringify({ seen, tested }));
