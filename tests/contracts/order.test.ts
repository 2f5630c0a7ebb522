import { HOOKS } from "@pi-host/core";
import { expect, test } from "vitest";
import { choose, startSession } from "../support/index.ts";

// Its events come from the provider's connection, beside those of the answer.
const hooks = JSON.stringify(Object.keys(HOOKS).filter((name) => name !== "provider_stream_event"));

const extensions = {
  "1-slow": `
    const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    for (const hook of ${hooks}) pi.on(hook, () => pause(hook === "message_start" ? 20 : 2));
    pi.registerTool(tool("work", (_id, _params, _signal, onUpdate) => onUpdate({ content: [] })));
    pi.registerTool(tool("forbidden", () => "ran"));
    pi.registerTool(tool("endless", () => new Promise(() => pi.notify("in the tool"))));
    pi.on("tool_call", () => ({ block: true }), { tool: "forbidden" });`,
  "2-witness": `
    const seen = [];
    for (const hook of ${hooks}) pi.on(hook, ({ message, outcome, aborted }) => {
      const detail = hook === "turn_end" ? message.stopReason : (outcome ?? message?.role ?? (aborted && "aborted"));
      const line = detail ? hook + ":" + detail : hook;
      if (hook !== "message_update" || seen.at(-1) !== line) seen.push(line);
      if (hook === "agent_settled") pi.notify("seen " + seen.splice(0).join(" "));
    });
    pi.on("message_update", ({ assistantMessageEvent: { delta } }) => delta === "Half" && pi.notify("heard Half"));
    pi.registerCommand("forget", { handler: () => void seen.splice(0) });`,
};

const words = (text: string) => text.trim().split(/\s+/);
const message = (role: string) => `message_start:${role} message_end:${role}`;
const OPENING = `input ${message("user")} before_agent_start agent_start`;
const SENT = "before_provider_headers before_provider_request after_provider_response";
const STREAM = "message_start:assistant message_update:assistant";
const ANSWER = `context ${SENT} ${STREAM} message_end:assistant`;
const LAST_TURN = `turn_start ${ANSWER} turn_end:stop agent_end agent_before_settle agent_settled`;
const ASKED = "tool_call tool_permission permission_request user_waiting";
const CANCELLED = "agent_end agent_settled:aborted";
const callTurn = (call: string) => `turn_start ${ANSWER} ${call} ${message("toolResult")} turn_end:toolUse`;

test("an extension behind a slow one sees every hook in the documented order, however a run goes", async () => {
  const settings = { retry: { baseDelayMs: 1 }, compaction: { keepRecentTokens: 1 } };
  const { agent, model, session } = await startSession({ extensions, settings });
  async function expectOrder(order: string, during = async (_from: number) => {}) {
    const from = agent.frames.length;
    const prompt = session.prompt("Go.").catch(() => {});
    await during(from);
    await prompt;
    const isReport = (update) => JSON.stringify(update).includes("seen ");
    await session.waitForUpdate(isReport, from);
    const seen = session.notices.findLast((text) => text.includes("seen ")).split("seen ")[1];
    expect(words(seen)).toEqual(words(order));
  }
  const calling = (name: string) => model.reply({ calls: [{ name }] }, "Done.");
  const titled = `input ${message("user")} session_info_changed before_agent_start agent_start`;
  await session.prompt("/forget");

  calling("work");
  const ran = "tool_execution_start tool_execution_update tool_result tool_execution_end tool_settled:done";
  await expectOrder(`${titled} ${callTurn(`${ASKED} ${ran}`)} ${LAST_TURN}`);

  calling("forbidden");
  await expectOrder(`${OPENING} ${callTurn("tool_settled:blocked")} ${LAST_TURN}`);

  calling("missing");
  await expectOrder(`${OPENING} ${callTurn("tool_settled:invalid")} ${LAST_TURN}`);

  model.reply({ calls: [{ name: "endless" }] });
  const cut = `${ASKED} tool_execution_start tool_execution_end tool_settled:cancelled`;
  await expectOrder(`${OPENING} ${callTurn(cut)} ${CANCELLED}`, async () => {
    await session.waitForNotice("in the tool");
    session.cancel();
  });

  agent.handle("session/request_permission", choose("reject_once"));
  calling("work");
  await expectOrder(`${OPENING} ${callTurn(`${ASKED} tool_settled:denied`)} ${LAST_TURN}`);

  model.reply({ text: "Half", hold: true });
  await expectOrder(`${OPENING} turn_start ${ANSWER} turn_end:aborted ${CANCELLED}`, async (from) => {
    await session.waitForUpdate((update) => JSON.stringify(update).includes("heard Half"), from);
    session.cancel();
  });

  const busy = { error: { status: 503, message: "Service unavailable" } };
  model.reply(busy, "Done.");
  const retried = `context ${SENT} model_error ${SENT} ${STREAM} message_end:assistant`;
  await expectOrder(`${OPENING} turn_start ${retried} turn_end:stop agent_end agent_before_settle agent_settled`);

  const failed = `context ${SENT} model_error ${message("assistant")}`;
  model.reply({ error: { status: 400, message: "Bad request" } });
  await expectOrder(`${OPENING} turn_start ${failed} turn_end:error agent_end agent_settled`);

  model.reply({ error: { status: 400, message: "context_length_exceeded" } }, "A summary.", "Done.");
  const compacted = `session_before_compact context ${SENT} session_compact`;
  await expectOrder(
    `${OPENING} turn_start ${failed.replace(" model_error", "")} ${compacted} ${ANSWER} turn_end:stop agent_end agent_before_settle agent_settled`,
  );
});
