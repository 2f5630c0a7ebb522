import { randomUUID } from "node:crypto";
import type { ElicitationSchema, PermissionOption } from "@agentclientprotocol/sdk";
import type { FormAnswer, FormSchema, FormValues } from "@pi-host/core";
import type { Dialogs } from "@pi-host/core/host";
import type { Editor } from "../editor.ts";
import type { Channel } from "./channel.ts";
import { askOnCard } from "./permissions.ts";

/** Extensions' dialogs, as elicitation where the client has it. */
export function createDialogs(channel: Channel, editor: Editor): Dialogs {
  const { elicitation } = editor.capabilities;
  const dialogs = elicitation?.form ? formDialogs(channel) : cardDialogs(channel, editor);
  if (elicitation?.url) {
    dialogs.openUrl = async ({ url, message }, signal) => {
      const request = { mode: "url", elicitationId: randomUUID(), url, message } as const;
      return (await channel.askUser("elicitation/create", request, signal)).action === "accept";
    };
  }
  return dialogs;
}

function formDialogs(channel: Channel): Dialogs {
  async function form(
    { message, schema }: { message: string; schema: FormSchema },
    signal: AbortSignal,
  ): Promise<FormAnswer> {
    const request = { mode: "form", message, requestedSchema: schema as ElicitationSchema } as const;
    const answer = await channel.askUser("elicitation/create", request, signal);
    if (answer.action === "accept") return { action: "accept", content: (answer.content ?? {}) as FormValues };
    return { action: answer.action === "decline" ? "decline" : "cancel" };
  }

  async function askForText(message: string, field: object, signal: AbortSignal): Promise<string | undefined> {
    const properties = { value: { type: "string", title: "Answer", ...field } };
    const answer = await form({ message, schema: { type: "object", properties, required: ["value"] } }, signal);
    return answer.action === "accept" && typeof answer.content.value === "string" ? answer.content.value : undefined;
  }

  return {
    form,
    async confirm({ title, message, alternative }, signal) {
      const text = message ? `${title}\n\n${message}` : title;
      const properties = {
        ...(alternative && { alternative: { type: "boolean", title: alternative, default: false } }),
      };
      const answer = await form({ message: text, schema: { type: "object", properties } }, signal);
      if (answer.action !== "accept") return false;
      return alternative && answer.content.alternative === true ? "alternative" : true;
    },
    select: ({ title, choices }, signal) => askForText(title, { enum: choices }, signal),
    input: ({ title, placeholder }, signal) => askForText(title, { description: placeholder }, signal),
  };
}

function cardDialogs(channel: Channel, editor: Editor): Dialogs {
  const yes = (optionId: string, name: string): PermissionOption => ({ optionId, name, kind: "allow_once" });
  const no = (name: string): PermissionOption => ({ optionId: "no", name, kind: "reject_once" });

  /** Offers each choice in a question of its own, whose title names it. */
  async function selectInTurn(
    title: string,
    choices: readonly string[],
    signal: AbortSignal,
  ): Promise<string | undefined> {
    for (const [index, choice] of choices.entries()) {
      const question = { title, summary: `${choice} (${index + 1} of ${choices.length}; reject for the next)` };
      const chosen = await askOnCard(channel, editor, question, [yes("yes", choice), no("Next")], signal);
      if (chosen !== "no") return chosen === "yes" ? choice : undefined;
    }
    return undefined;
  }

  return {
    async confirm({ alternative, ...question }, signal) {
      // A client that shows only kinds would show two buttons that look the same.
      const second = alternative && !editor.showsOnlyOptionKinds ? [yes("alternative", alternative)] : [];
      const chosen = await askOnCard(channel, editor, question, [yes("yes", "Yes"), ...second, no("No")], signal);
      return chosen === "alternative" ? chosen : chosen === "yes";
    },
    async select({ title, choices }, signal) {
      if (editor.showsOnlyOptionKinds) return selectInTurn(title, choices, signal);
      const options = choices.map((choice, index) => yes(`choice-${index}`, choice));
      const chosen = await askOnCard(channel, editor, { title }, [...options, no("Cancel")], signal);
      return options.find(({ optionId }) => optionId === chosen)?.name;
    },
  };
}
