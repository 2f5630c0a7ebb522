import type { HarnessClient, PermissionRequest } from "@pi-host/harness";
import PQueue from "p-queue";
import { askChoice, askText } from "../terminal/questions.ts";
import { tell } from "../terminal/text.ts";

/** Puts a run's questions to the user at the terminal, one at a time. */
export function createTerminalClient(): Required<
  Pick<HarnessClient, "requestPermission" | "requestTrust" | "dialogs">
> {
  const queue = new PQueue({ concurrency: 1 });

  const choose = <Id extends string>(
    title: string,
    detail: string | undefined,
    names: Record<Id, string>,
    signal: AbortSignal,
  ) =>
    queue.add(
      () => {
        if (detail) tell(detail);
        const choices = Object.entries<string>(names).map(([id, name]) => ({ id: id as Id, name }));
        return askChoice(title, choices, signal);
      },
      { signal },
    );

  return {
    async requestPermission(request, signal) {
      const { toolName, card } = request;
      const names = { allow_once: "Allow", allow_always: `Always allow ${toolName} in this session`, reject: "Reject" };
      return (await choose(card.title ?? toolName, describeArguments(request), names, signal)) ?? "reject";
    },
    // "No" comes first, so that a stray Enter runs nothing.
    requestTrust: async ({ title, message }, signal) =>
      (await choose(title, message, { no: "Not now", yes: "Trust" }, signal)) === "yes",
    dialogs: {
      confirm: async ({ title, message }, signal) =>
        (await choose(title, message, { no: "No", yes: "Yes" }, signal)) === "yes",
      select: ({ title, choices }, signal) =>
        queue.add(
          () =>
            askChoice(
              title,
              choices.map((id) => ({ id, name: id })),
              signal,
            ),
          { signal },
        ),
      input: ({ title, placeholder }, signal) => queue.add(() => askText(title, { placeholder, signal }), { signal }),
      openUrl: async ({ url, message }, signal) =>
        (await choose(message, url, { yes: "I will open this page", no: "Cancel" }, signal)) === "yes",
    },
  };
}

function describeArguments({ toolName, input }: PermissionRequest): string {
  return `${toolName} ${JSON.stringify(input, null, 2)}`;
}
