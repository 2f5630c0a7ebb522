import { readFile } from "node:fs/promises";
import type { ExtensionAPI } from "@pi-host/core";
import { ASSETS } from "../assets.ts";
import { inlineCode } from "../support/markup.ts";
import { registerPermissions } from "./permissions.ts";
import { describeCommands, describeExtension, describeSession } from "./reports.ts";
import { registerSwitches } from "./switches.ts";

const INIT = `Write an AGENTS.md at the top of this project, for coding agents that will work here. If it has an AGENTS.md or a CLAUDE.md, improve that file instead, and keep what is still true.
First read the README, the build files, the CI configuration, other agents' instruction files and some of the code.
Put in only what an agent could not quickly see for itself: the commands to build, lint and test, with how to run one test; how the parts fit together; and the conventions and pitfalls that are particular to this project. Invent nothing, give no general advice, and stay under 100 lines.
At the end, tell me that /reload puts it to use.`;

/** The slash commands of every session. */
export function activateCommands(pi: ExtensionAPI): void {
  pi.registerCommand("help", {
    description: "List the commands",
    handler: (_args, ctx) => ctx.reply(describeCommands(pi.getCommands())),
  });

  pi.registerCommand("init", {
    description: "Have the model study the project and write its AGENTS.md",
    argumentHint: "[what it should cover]",
    handler: (args) => pi.sendUserMessage(args ? `${INIT}\n\n${args}` : INIT),
  });

  pi.registerCommand("context", {
    description: "Show what fills the model's context",
    handler: async (_args, ctx) => ctx.reply((await import("./context-report.ts")).describeContext(pi, ctx)),
  });

  pi.registerCommand("compact", {
    description: "Summarise the older part of the conversation to free context",
    argumentHint: "[what the summary should keep]",
    async handler(args, ctx) {
      // The host itself shows a compaction that takes place.
      if (await ctx.compact({ customInstructions: args || undefined })) return;
      ctx.reply("Nothing was compacted: the conversation is too short, or an extension declined.");
    },
  });

  registerSwitches(pi);
  registerPermissions(pi);

  pi.registerCommand("session", {
    description: "Show this session's file, messages, tokens, cache and cost",
    handler: (_args, ctx) => ctx.reply(describeSession(ctx)),
  });

  pi.registerCommand("name", {
    description: "Show or set this session's name",
    argumentHint: "[name]",
    handler(args, ctx) {
      if (args !== "") pi.setSessionName(args);
      const name = pi.getSessionName();
      ctx.reply(name ? `This session is named ${inlineCode(name)}.` : "This session has no name. Use `/name NAME`.");
    },
  });

  pi.registerCommand("export", {
    description: "Save the conversation as one HTML file",
    argumentHint: "[path]",
    async handler(args, ctx) {
      const { exportSession } = await import("../export/export-session.ts");
      ctx.reply(`Saved the conversation to ${inlineCode(await exportSession(pi, ctx.sessionManager, args))}.`);
    },
  });

  pi.registerCommand("extensions", {
    description: "Show each extension's source, tools, hooks, time spent and failures",
    handler: (_args, ctx) => ctx.reply(pi.getExtensions().map(describeExtension).join("\n\n")),
  });

  pi.registerCommand("trace", {
    description: "Show what extensions blocked, changed or voted on in the last run, and where the time went",
    handler: async (_args, ctx) => ctx.reply((await import("./trace-report.ts")).describeTrace(pi.getTrace())),
  });

  pi.registerCommand("reload", {
    description: "Load extensions, skills, templates and instructions again, and keep the conversation",
    handler: (_args, ctx) => ctx.reload(),
  });

  pi.registerCommand("changelog", {
    description: "Show what has changed in pi-host",
    handler: async (_args, ctx) => ctx.reply(await readFile(ASSETS.changelog, "utf8")),
  });
}
