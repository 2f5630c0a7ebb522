import {
  type Disposer,
  type ExtensionAPI,
  type HookEvent,
  type ModeInfo,
  type SessionEntry,
  textOf,
  type VoteResult,
} from "@pi-host/core";
import * as z from "zod";
import { textResult } from "../support/text.ts";

const MODE = "plan";
/** Another extension may take the mode's id, and then brings its own rules. */
const EXTENSION_NAME = "builtin-plan";

const INSTRUCTIONS =
  "Plan mode is on. Explore and ask what is unclear, but change nothing: edits are refused, and commands are only " +
  "for looking. When you know what to do, hand in your plan, in Markdown, with submit_plan. Carry it out only once it is approved. " +
  "A subagent cannot hand one in, and only reports.";

const REFUSAL = "Plan mode changes nothing. Describe this step for the plan instead.";
const APPROVED = "The user approved this plan, and plan mode is off. Carry it out.\n\n";

const isPlanning = (pi: ExtensionAPI): boolean =>
  pi.getMode() === MODE && pi.getModes().some(({ id, owner }) => id === MODE && owner === EXTENSION_NAME);

async function vote(pi: ExtensionAPI, call: HookEvent<"tool_permission">): Promise<VoteResult | undefined> {
  if ((await pi.checkPermission(call)).changesNothing) return undefined;
  // No rule counts here, and no "always": they were given for making changes.
  if (call.effects.runs.length > 0) return { decision: "ask", reason: "Plan mode is on." };
  return { decision: "deny", reason: REFUSAL };
}

/** From the stored result, so that it goes back with `/undo` and has passed any redactor. */
function lastApprovedPlan(branch: readonly SessionEntry[]): string | undefined {
  for (const entry of branch.toReversed()) {
    const message = entry.type === "message" ? entry.message : undefined;
    if (message?.role !== "toolResult" || message.toolName !== "submit_plan") continue;
    const text = textOf(message.content);
    if (text.startsWith(APPROVED)) return text.slice(APPROVED.length);
  }
  return undefined;
}

/** It is declared in every mode: with most models, a tool that came with the mode would void the provider's cache. */
function registerSubmitPlan(pi: ExtensionAPI, nextMode: () => string): void {
  pi.registerTool({
    name: "submit_plan",
    mainOnly: true,
    executionMode: "sequential",
    description: "Only in plan mode: hands in your plan for approval.",
    parameters: z.object({ plan: z.string().trim().min(1) }),
    annotations: { readOnlyHint: true },
    card: () => ({ kind: "think", title: "Hand in the plan" }),
    async execute(_id, { plan }, signal, onUpdate, ctx) {
      if (!isPlanning(pi)) return { ...textResult("Plan mode is off. Go on with the work itself."), isError: true };
      if (!ctx.hasUI) {
        return textResult("Nobody is there to approve it, so plan mode stays on. Give the whole plan as your answer.");
      }
      onUpdate(textResult(plan));
      const next = nextMode();
      const or = next === "ask" ? "accept-edits" : undefined;
      if (await pi.setMode(next, { ask: { title: "Approve this plan?", message: plan, or }, signal })) {
        return { ...textResult(APPROVED + plan), card: { title: "The plan was approved" } };
      }
      // The run ends, so that the user can say what to change.
      return {
        ...textResult(`The user has not approved this plan. Wait for what they say.\n\n${plan}`),
        card: { title: "The plan was not approved" },
        terminate: true,
      };
    },
  });
}

/** Plan mode and `/plan`. Its vote and instructions exist only while it is on. */
export function activatePlanMode(pi: ExtensionAPI): void {
  let whileOn: Disposer[] = [];
  let previousMode = "ask";
  const modeOf = (id: string): ModeInfo | undefined => pi.getModes().find((mode) => mode.id === id);
  /** Where an approval leads: back to where the user was, if a plan can be carried out there. */
  const nextMode = (): string =>
    (modeOf(previousMode)?.permissions ?? "read-only") === "read-only" ? "ask" : previousMode;

  function followMode(): void {
    for (const dispose of whileOn.splice(0)) dispose();
    if (!isPlanning(pi)) return;
    whileOn = [pi.on("tool_permission", (call) => vote(pi, call)), pi.addPromptSection("builtin-plan", INSTRUCTIONS)];
  }

  const description = "Explores and hands in a plan, and edits nothing until you approve it";
  pi.registerMode({ id: MODE, name: "Plan", description, permissions: "ask" });
  pi.on("mode_select", (event) => {
    if (event.mode === MODE && event.previousMode !== MODE) previousMode = event.previousMode;
    followMode();
  });
  followMode();
  registerSubmitPlan(pi, nextMode);
  pi.on("session_before_compact", (_event, ctx) => {
    const plan = lastApprovedPlan(ctx.sessionManager.getBranch());
    return { carryOver: plan ? [`The last plan that the user approved. Some or all of it may be done.\n${plan}`] : [] };
  });

  pi.registerCommand("plan", {
    description: "Switch to plan mode, where nothing is edited until you approve a plan",
    argumentHint: "[what to plan | off]",
    async handler(args, ctx) {
      const leaves = args.toLowerCase() === "off";
      if (!leaves) await pi.setMode(MODE);
      else if (pi.getMode() === MODE) await pi.setMode(modeOf(previousMode)?.id ?? "ask");
      const isOn = pi.getMode() === MODE;
      if (isOn && args !== "" && !leaves) pi.sendUserMessage(args);
      else ctx.reply(`Plan mode is ${isOn ? "on" : "off"}.`);
    },
  });
}
