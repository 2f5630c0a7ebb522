import type { Choice, HarnessClient, PermissionAnswer, PermissionRequest } from "@pi-host/harness";
import PQueue from "p-queue";
import { describeDiffs } from "../terminal/diff.ts";
import { askChoice, askKey, askText, askYesOrNo, dropTypeahead } from "../terminal/questions.ts";
import { tell } from "../terminal/text.ts";

/** Puts a run's questions to the user at the terminal, one at a time. Enter alone never says yes. */
export function createTerminalClient(): Required<
  Pick<HarnessClient, "requestPermission" | "requestTrust" | "dialogs">
> {
  const queue = new PQueue({ concurrency: 1 });

  const inTurn = <Answer>(detail: string | undefined, signal: AbortSignal, ask: () => Promise<Answer>) =>
    queue.add(
      async () => {
        await dropTypeahead();
        signal.throwIfAborted();
        if (detail) tell(detail);
        return ask();
      },
      { signal },
    );
  const yesOrNo = (title: string, detail: string | undefined, yes: string, no: string, signal: AbortSignal) =>
    inTurn(detail, signal, () => askYesOrNo(title, { yes, no }, signal));

  return {
    async requestPermission(request, signal) {
      const { title, always } = request;
      const choices: Record<string, Choice<Extract<PermissionAnswer, string> | "explain">> = {
        n: { id: "reject", name: "Reject" },
        y: { id: "allow_once", name: "Allow" },
        // The widest answer is no letter, with which a word such as "stop" could begin.
        ...Object.fromEntries(always.map((choice) => [choice.id === "allow_project" ? "a" : "!", choice])),
        "?": { id: "explain", name: "Reject, and say why" },
      };
      return inTurn(detailOf(request), signal, async () => {
        const answer = (await askKey(title, choices, signal)) ?? "reject";
        if (answer !== "explain") return answer;
        return { reject: (await askText("What should the agent do instead?", { signal })) ?? "" };
      });
    },
    requestTrust: ({ title, message, labels }, signal) =>
      yesOrNo(title, message, labels?.yes ?? "Trust", labels?.no ?? "Not now", signal),
    dialogs: {
      async confirm({ title, message, alternative }, signal) {
        if (!alternative) return yesOrNo(title, message, "Yes", "No", signal);
        const choices = {
          n: { id: "no", name: "No" },
          y: { id: "yes", name: "Yes" },
          "!": { id: "alternative", name: alternative },
        };
        const chosen = await inTurn(message, signal, () => askKey(title, choices, signal));
        return chosen === "alternative" ? chosen : chosen === "yes";
      },
      select({ title, choices }, signal) {
        const named = choices.map((id) => ({ id, name: id }));
        return inTurn(undefined, signal, () => askChoice(title, named, signal));
      },
      input: ({ title, placeholder }, signal) =>
        inTurn(undefined, signal, () => askText(title, { placeholder, signal })),
      openUrl: ({ url, message }, signal) => yesOrNo(message, url, "I will open this page", "Cancel", signal),
    },
  };
}

/** The diff, or the arguments unless the title has them whole. */
function detailOf({ toolName, title, input, card, reason }: PermissionRequest): string {
  const isInTitle = Object.values(input).every((value) => typeof value === "string" && title.includes(value));
  const args = isInTitle ? "" : `${toolName} ${JSON.stringify(input, null, 2)}`;
  return [card.diffs?.length ? describeDiffs(card.diffs) : args, reason].filter(Boolean).join("\n");
}
