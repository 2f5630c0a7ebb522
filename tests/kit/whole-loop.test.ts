import { expect, test } from "vitest";
import { COMMAND, choose, createScratch, startAgent, startModel } from "../support/index.ts";

const api = (tool, args) => ({ calls: [{ name: `mcp__api__${tool}`, args }] });
const write = (path, content) => ({ name: "write", args: { path, content } });

const SOURCE = `import type { ExtensionAPI } from "@pi-host/core";
import * as z from "zod";

export function activate(pi: ExtensionAPI): void {
  pi.registerTool({
    name: "count_lines",
    description: "Counts the lines of a file.",
    parameters: z.object({ path: z.string() }),
    execute: async (_id, { path }) => ({
      content: [{ type: "text", text: \`Lines: \${(await pi.readFile(path)).split("\\n").length}\` }],
    }),
  });
}`;

test("a model searches, reads, writes and installs an extension, the user approves, and the model calls it", async () => {
  const scratch = createScratch();
  scratch.write("poem.txt", "one\ntwo\nthree");
  const manifest = { name: "lines", type: "module", pi: { extensions: ["./index.ts"], permissions: ["fs.read"] } };
  const model = await startModel(scratch);
  model.reply(
    api("search_api", { query: "load the contents of a file" }),
    api("get_api", { name: "pi.readFile" }),
    { calls: [write("lines/package.json", JSON.stringify(manifest)), write("lines/index.ts", SOURCE)] },
    api("install_extension", { path: scratch.path("lines") }),
    { calls: [{ name: "count_lines", args: { path: "poem.txt" } }] },
    "Done.",
  );
  const agent = await startAgent(scratch);
  const approvals = [];
  agent.handle("session/request_permission", (request) => {
    if (request.options.some(({ kind }) => kind === "allow_once")) return choose("allow_once")(request);
    approvals.push(JSON.stringify(request.toolCall));
    return choose("allow_always")(request);
  });
  const env = [{ name: "PI_HOST_HOME", value: scratch.home }];
  const server = { name: "api", command: process.execPath, args: [COMMAND, "api", "serve"], env };
  const session = await agent.newSession({ mcpServers: [server] });

  const { toolCalls, stopReason, notices } = await session.prompt(
    "Give yourself a tool that counts lines, and use it.",
  );

  expect(toolCalls.map(({ output }) => output)).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^- `pi\.readFile/),
      expect.stringContaining("- Permission: `fs.read`"),
      expect.stringContaining("waits for the user's approval"),
      "Lines: 3",
    ]),
  );
  expect(approvals).toEqual([expect.stringMatching(/lines.*fs\.read/)]);
  const offered = model.requests.map(({ tools }) => tools.some(({ name }) => name === "count_lines"));
  expect(offered).toEqual([false, false, false, false, true, true]);
  expect({ stopReason, notices }).toEqual({ stopReason: "end_turn", notices: [] });
});
