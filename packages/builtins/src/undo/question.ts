import type { CommandContext } from "@pi-host/core";
import { inlineCode } from "../support/markup.ts";
import { counted } from "../support/text.ts";
import type { Plan, Route } from "./plan.ts";
import type { Report } from "./report.ts";

/** More files than this are not offered one by one. */
const PICKED_FILES = 30;

const ALL = "Take them back";
const NONE = "Leave them as they are";
const PICK = "Choose file by file";

function listOf(routes: readonly Route[], report: Report): string[] {
  const paths = (test: (route: Route) => unknown): string[] => routes.filter(test).map(({ path }) => path);
  return [
    ...report.line(
      "Changed",
      paths(({ current, target }) => current && target),
    ),
    ...report.line(
      "Made",
      paths(({ target }) => !target),
    ),
    ...report.line(
      "Removed",
      paths(({ current }) => !current),
    ),
  ];
}

/**
 * Asks about the files that changed while a command ran, and has the plan leave those that the user wants to keep.
 * Resolves to false when there is no answer, and then the user has been told how to give one.
 */
export async function askAboutUnsure(
  plan: Plan,
  command: string,
  report: Report,
  ctx: CommandContext,
): Promise<boolean> {
  const { unsure } = plan;
  if (unsure.length === 0) return true;
  const facts = `${counted(unsure.length, "file")} changed while a command ran, so the change may be yours or a background job's.`;
  const lines = listOf(unsure, report);
  // On one line, which is all that some editors show of a title.
  const question = `${facts} ${lines.join(". ")}.`;
  const offersPick = unsure.length > 1 && unsure.length <= PICKED_FILES;
  const answer = await ctx.ui.select(question, offersPick ? [ALL, NONE, PICK] : [ALL, NONE]);
  if (answer === NONE) plan.decline();
  if (answer === ALL || answer === NONE) return true;
  if (answer === PICK && (await pick(plan, report, ctx))) return true;

  const ways = `${inlineCode(`${command} --yes`)} takes them back with the rest, and ${inlineCode(`${command} --no`)} leaves them.`;
  ctx.reply(`Nothing was taken back. ${facts}\n\n- ${lines.join("\n- ")}\n\n${ways}`);
  return false;
}

async function pick(plan: Plan, report: Report, ctx: CommandContext): Promise<boolean> {
  for (const route of plan.unsure) {
    const answer = await ctx.ui.select(listOf([route], report).join(), ["Take it back", "Leave it"]);
    if (answer === undefined) return false;
    if (answer === "Leave it") plan.decline([route.path]);
  }
  return true;
}
