import { HOOKS } from "@pi-host/core";
import { expect, test } from "vitest";
import { eventually, startSession } from "../support/index.ts";

const extensions = {
  witness: `
    const note = (event) => fs.appendFileSync(pi.cwd + "/fired.txt", event.type + "\\n");
    for (const hook of ${JSON.stringify(Object.keys(HOOKS))}) pi.on(hook, note);
    const firstMessage = (ctx) => ctx.sessionManager.getEntries().find(({ type }) => type === "message");
    pi.registerCommand("back", { handler: (_args, ctx) => ctx.navigateTree(firstMessage(ctx).id) });
    pi.registerTool(tool("work", (_id, _params, _signal, onUpdate) => onUpdate({ content: [] })));`,
};

/** What a user does, in order, and the hooks that this fires. A new hook needs a place here. */
const CASES = [
  ["session_start resources_discover", async () => {}],
  [
    `input before_agent_start session_info_changed agent_start turn_start context
     before_provider_headers before_provider_request after_provider_response provider_stream_event
     message_start message_update message_end turn_end agent_end agent_before_settle agent_settled`,
    ({ session }) => session.prompt("Hello."),
  ],
  [
    "tool_call tool_permission permission_request user_waiting tool_execution_start tool_execution_update tool_result tool_execution_end tool_settled",
    ({ model, session }) => {
      model.reply({ calls: [{ name: "work" }] }, "Done.");
      return session.prompt("Work.");
    },
  ],
  [
    "session_before_compact model_error session_compact_failed",
    ({ model, session }) => {
      model.reply({ error: { status: 400, message: "Bad request" } });
      return session.prompt("/compact");
    },
  ],
  [
    "before_spawn",
    ({ model, session }) => {
      model.reply({ calls: [{ name: "bash", args: { command: "true" } }] }, "Done.");
      return session.prompt("Run.");
    },
  ],
  ["session_compact", ({ session }) => session.prompt("/compact")],
  ["session_before_tree session_tree", ({ session }) => session.prompt("/back")],
  [
    "session_before_fork",
    ({ session, scratch }) => session.request("session/fork", { cwd: scratch.project, mcpServers: [] }),
  ],
  ["mode_select", ({ session }) => session.configure("mode", "plan")],
  ["thinking_level_select", ({ session }) => session.configure("reasoning_effort", "high")],
  ["model_select", ({ session }) => session.configure("model", "offline/scripted")],
  ["session_shutdown", ({ session }) => session.close()],
] as const;

const words = (text: string) => text.trim().split(/\s+/);

test("every hook of the table has a case", () => {
  expect(CASES.flatMap(([hooks]) => words(hooks)).sort()).toEqual(Object.keys(HOOKS).sort());
});

test("the built command fires each hook in its case", async () => {
  const setup = await startSession({
    extensions,
    models: [{ reasoning: true }],
    settings: { compaction: { keepRecentTokens: 1 } },
  });
  const { scratch } = setup;
  for (const [hooks, act] of CASES) {
    await act(setup);
    await eventually(() => expect(words(scratch.read("fired.txt"))).toEqual(expect.arrayContaining(words(hooks))));
    scratch.write("fired.txt", "");
  }
});
