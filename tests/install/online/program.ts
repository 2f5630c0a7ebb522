// Copied beside the packed packages, where it is type-checked and run.
import type { ExtensionAPI } from "@pi-host/core";
import { createTestHost } from "@pi-host/core/testing";
import { AgentHarness, HarnessEnvironment } from "@pi-host/harness";
import { mcpTools } from "pi-mcp";
import * as z from "zod";

function activate(pi: ExtensionAPI): void {
  pi.on(mcpTools, ({ tools }) => ({ tools: tools.filter((tool) => tool.annotations.readOnlyHint) }));
  pi.registerTool({
    name: "double",
    description: "Doubles a number",
    parameters: z.object({ n: z.number() }),
    execute: (_id, { n }) => ({ content: [{ type: "text", text: (2 * n).toFixed() }] }),
  });
  // @ts-expect-error the types are real, and this is no hook
  void (() => pi.on("toolcall", () => {}));
}

const host = createTestHost();
await host.activate(activate);
console.log((await host.callTool("double", { n: 21 })).text);
await host.close();

const harness = new AgentHarness(new HarnessEnvironment({ model: "offline/scripted" }), { cwd: process.cwd() });
harness.on("update", (update) => update.type === "text" && console.log(update.delta));
await harness.open();
const script = { code: "return await tools.read({ path: 'note.txt' })" };
const { stopReason } = await harness.prompt(`call grep {"pattern":"needle"}\ncall codemode ${JSON.stringify(script)}`);
console.log(stopReason);
await harness.close();
