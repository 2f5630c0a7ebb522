import type { Choice, HarnessClient, PermissionAnswer, PermissionRequest } from "@pi-host/harness";
import PQueue from "p-queue";
import { describeDiffs } from "./diff.ts";

/** How a terminal puts one question. Each resolves to nothing when the user dismisses it, or `signal` aborts. */
export interface Asker {
  /** Resolves once a key can no longer be one that was meant for something else. */
  ready(): Promise<void>;
  /** Shows what the next question is about. `diffOf` is the call whose diff it is. */
  show(detail: string, diffOf?: string): void;
  askKey<Id extends string>(
    title: string,
    choices: Readonly<Record<string, Choice<Id>>>,
    signal: AbortSignal,
  ): Promise<Id | undefined>;
  askYesOrNo(title: string, labels: { yes: string; no: string }, signal: AbortSignal): Promise<boolean>;
  askChoice<Id extends string>(
    title: string,
    choices: readonly Choice<Id>[],
    signal?: AbortSignal,
  ): Promise<Id | undefined>;
  askText(
    title: string,
    options: { secret?: boolean; placeholder?: string; signal?: AbortSignal },
  ): Promise<string | undefined>;
}

export type TerminalClient = Required<Pick<HarnessClient, "requestPermission" | "requestTrust" | "dialogs">> & {
  /** Runs a dialog of the caller's own when no other is open. */
  inTurn<Answer>(signal: AbortSignal, ask: () => Promise<Answer>): Promise<Answer>;
};

/** Puts a session's questions to the user at the terminal, one at a time. Enter alone never says yes. */
export function createTerminalClient(asker: Asker): TerminalClient {
  const queue = new PQueue({ concurrency: 1 });

  const inTurn: TerminalClient["inTurn"] = (signal, ask) =>
    queue.add(
      async () => {
        await asker.ready();
        signal.throwIfAborted();
        return ask();
      },
      { signal },
    );
  const yesOrNo = (title: string, detail: string | undefined, yes: string, no: string, signal: AbortSignal) =>
    inTurn(signal, () => {
      if (detail) asker.show(detail);
      return asker.askYesOrNo(title, { yes, no }, signal);
    });

  async function askPermission(request: PermissionRequest, signal: AbortSignal): Promise<PermissionAnswer> {
    const { always, card, input, reason, toolCallId } = request;
    // A script in one line only repeats what stands above it, and pushes that out of the window.
    const isScript = Object.values(input).some((value) => typeof value === "string" && value.trim().includes("\n"));
    const title = isScript ? request.title.replace(/ ⏎ .*/, " …") : request.title;
    const choices: Record<string, Choice<Extract<PermissionAnswer, string> | "explain">> = {
      n: { id: "reject", name: "Reject" },
      y: { id: "allow_once", name: "Allow" },
      // The widest answer is no letter, with which a word such as "stop" could begin.
      ...Object.fromEntries(always.map((choice) => [choice.id === "allow_project" ? "a" : "!", choice])),
      "?": { id: "explain", name: "Reject, and say why" },
    };
    if (card.diffs?.length) asker.show(describeDiffs(card.diffs), toolCallId);
    const detail = [!card.diffs?.length && argumentsOf({ title, input }), reason].filter(Boolean).join("\n");
    if (detail) asker.show(detail);
    const answer = (await asker.askKey(title, choices, signal)) ?? "reject";
    if (answer !== "explain") return answer;
    return { reject: (await asker.askText("What should the agent do instead?", { signal })) ?? "" };
  }

  return {
    inTurn,
    requestPermission: (request, signal) => inTurn(signal, () => askPermission(request, signal)),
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
        const chosen = await inTurn(signal, () => {
          if (message) asker.show(message);
          return asker.askKey(title, choices, signal);
        });
        return chosen === "alternative" ? chosen : chosen === "yes";
      },
      select({ title, choices }, signal) {
        const named = choices.map((id) => ({ id, name: id }));
        return inTurn(signal, () => asker.askChoice(title, named, signal));
      },
      input: ({ title, placeholder }, signal) => inTurn(signal, () => asker.askText(title, { placeholder, signal })),
      openUrl: ({ url, message }, signal) => yesOrNo(message, url, "I will open this page", "Cancel", signal),
    },
  };
}

/** The arguments that the title does not hold whole. A text of several lines, such as a script, stands as written. */
function argumentsOf({ title, input }: Pick<PermissionRequest, "title" | "input">): string {
  const lines = Object.entries(input).flatMap(([name, value]) => {
    if (typeof value !== "string") return `${name}: ${JSON.stringify(value, null, 2)}`;
    if (title.includes(value)) return [];
    return value.includes("\n") ? `${name}:\n${value.replace(/^/gm, "  ")}` : `${name}: ${value}`;
  });
  return lines.join("\n");
}
