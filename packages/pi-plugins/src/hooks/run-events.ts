import { type ExtensionContext, type Message, oneLine, textOf } from "@pi-host/core";
import { sentence, startOf } from "@pi-host/support/text";
import { LIMITS } from "../limits.ts";
import { forModel } from "./delivery.ts";
import { type HookRunner, NO_DEADLINE, nameOf, type Said } from "./runner.ts";

const WITH_CHILDREN = { ...NO_DEADLINE, children: true };

/** Gives the model the hooks' context. An objection to what cannot be stopped goes to the user. */
export function passOn(runner: HookRunner, ctx: ExtensionContext, answers: readonly Said[]): void {
  for (const { hook, context, objection } of answers) {
    if (objection !== undefined) runner.complain(hook, `failed: ${oneLine(objection, 300) || "it gave no reason"}`);
    else if (context) runner.parts.delivery.tell(ctx, forModel(hook.event, context));
  }
}

/** Tells the user of each objection, and says whether there was one. */
export function reportObjections(runner: HookRunner, answers: readonly Said[], what: string): boolean {
  const objectors = answers.filter(({ objection }) => objection !== undefined);
  for (const { hook, objection = "" } of objectors) {
    const reason = objection && `: ${startOf(objection, LIMITS.noticeCharacters)}`;
    runner.parts.pi.notify(sentence(`${nameOf(hook)} blocked ${what}${reason}`), "warning");
  }
  return objectors.length > 0;
}

/** UserPromptSubmit. Resolves to whether the prompt may go on. */
export async function submitPrompt(runner: HookRunner, ctx: ExtensionContext, prompt: string): Promise<boolean> {
  runner.startPrompt();
  const answers = await runner.fire("UserPromptSubmit", ctx, { prompt });
  const isStopped = answers.some(({ stop }) => stop !== undefined);
  if (reportObjections(runner, answers, "your prompt") || isStopped || ctx.signal.aborted) return false;
  passOn(runner, ctx, answers);
  return true;
}

/** Stop and SubagentStop. */
function registerStops(runner: HookRunner): void {
  const { pi, delivery } = runner.parts;
  /** How often in a row each conversation has been sent back. One that is listed has been at least once. */
  const sentBack = new Map<string | undefined, number>();
  pi.on("agent_settled", (_event, ctx) => void sentBack.delete(ctx.agent?.id), { children: true });

  async function onStop(messages: readonly Message[], ctx: ExtensionContext): Promise<void> {
    const last = messages.at(-1);
    const hasFinished = last?.role === "assistant" && (last.stopReason === "stop" || last.stopReason === "length");
    if (!hasFinished || ctx.signal.aborted) return;
    const id = ctx.agent?.id;
    const fields = {
      stop_hook_active: sentBack.has(id),
      last_assistant_message: textOf(last.content),
      background_tasks: [],
      session_crons: [],
    };
    const answers = await runner.fire(ctx.agent ? "SubagentStop" : "Stop", ctx, fields, runner.agentTypeOf(ctx));
    const speakers = answers.filter(({ objection, context }) => objection !== undefined || context);
    const [first] = speakers;
    if (!first || answers.some(({ stop }) => stop !== undefined) || ctx.signal.aborted) return;

    const hasWorked = messages.some(({ role }) => role === "toolResult");
    const times = (hasWorked ? 0 : (sentBack.get(id) ?? 0)) + 1;
    if (times > LIMITS.stopBlocks) {
      return pi.notify(
        `${nameOf(first.hook)} sent the model back ${LIMITS.stopBlocks} times, so the run ends.`,
        "warning",
      );
    }
    sentBack.set(id, times);
    const words = speakers.flatMap(({ objection, context }) => [objection, context]).filter(Boolean);
    const text = forModel(first.hook.event, words.join("\n\n") || "Do not stop yet.");
    if (ctx.agent) ctx.agent.send(text);
    else delivery.continueMain(text);
  }
  pi.on("agent_end", ({ messages }, ctx) => onStop(messages, ctx), WITH_CHILDREN);
}

function registerSubagentStart(runner: HookRunner): void {
  const { pi } = runner.parts;
  // A child that is sent back starts again, and is the same subagent.
  const started = new WeakSet<object>();
  async function onStart(ctx: ExtensionContext): Promise<void> {
    if (!ctx.agent || started.has(ctx.agent)) return;
    started.add(ctx.agent);
    passOn(runner, ctx, await runner.fire("SubagentStart", ctx, {}, runner.agentTypeOf(ctx)));
  }
  pi.on("agent_start", (_event, ctx) => onStart(ctx), WITH_CHILDREN);
}

/** UserPromptSubmit, Stop, SubagentStart and SubagentStop. */
export function registerRunEvents(runner: HookRunner): void {
  const { pi } = runner.parts;
  pi.on(
    "input",
    async ({ text }, ctx) => ((await submitPrompt(runner, ctx, text)) ? undefined : { action: "handled" as const }),
    NO_DEADLINE,
  );
  const { agentsOfCalls } = runner;
  pi.on("tool_execution_start", ({ toolCallId, args }) => void agentsOfCalls.set(toolCallId, args.agent), {
    tool: "task",
  });
  pi.on("tool_settled", ({ toolCallId }) => void agentsOfCalls.delete(toolCallId), { tool: "task" });
  if (runner.has("SubagentStart")) registerSubagentStart(runner);
  if (runner.has("Stop", "SubagentStop")) registerStops(runner);
}
