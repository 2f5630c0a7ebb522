import type { ExtensionAPI, QueueMode } from "@pi-host/core";
import { inlineCode } from "../support/markup.ts";

const QUEUE_MODES: Readonly<Record<QueueMode, string>> = { all: "all together", "one-at-a-time": "one in each turn" };

/** The choice that `args` names, in any letter case, or nothing when it is empty. */
function choose<Choice extends string>(args: string, choices: readonly Choice[]): Choice | undefined {
  const choice = choices.find((each) => each === args.toLowerCase());
  if (args !== "" && !choice) throw new Error(`"${args}" is not one of ${choices.join(", ")}`);
  return choice;
}

function registerQueueSwitch(pi: ExtensionAPI, name: string, option: "steeringMode" | "followUpMode"): void {
  pi.registerCommand(name, {
    description: `Show or set how waiting ${name} messages reach the model`,
    argumentHint: "[all | one-at-a-time]",
    handler(args, ctx) {
      const chosen = choose(args, ["all", "one-at-a-time"]);
      if (chosen) pi.setSessionOptions({ [option]: chosen });
      const mode = pi.getSessionOptions()[option];
      ctx.reply(`The ${name} mode is ${inlineCode(mode)}: waiting messages reach the model ${QUEUE_MODES[mode]}.`);
    },
  });
}

/** `/autocompact`, `/steering` and `/follow-up`. Without an argument each shows its value. */
export function registerSwitches(pi: ExtensionAPI): void {
  pi.registerCommand("autocompact", {
    description: "Show or set whether the conversation is compacted near the context limit",
    argumentHint: "[on | off | toggle]",
    handler(args, ctx) {
      const chosen = choose(args, ["on", "off", "toggle"]);
      const toggled = !pi.getSessionOptions().autoCompact;
      if (chosen) pi.setSessionOptions({ autoCompact: chosen === "toggle" ? toggled : chosen === "on" });
      ctx.reply(`Automatic compaction is ${pi.getSessionOptions().autoCompact ? "on" : "off"}.`);
    },
  });
  registerQueueSwitch(pi, "steering", "steeringMode");
  registerQueueSwitch(pi, "follow-up", "followUpMode");
}
