import { randomUUID } from "node:crypto";
import type { ClientCapabilities, ElicitationSchema, PermissionOption } from "@agentclientprotocol/sdk";
import type { Dialogs, FormAnswer, FormSchema, FormValues } from "@pi-host/core";
import type { Channel } from "./channel.ts";
import { askOnCard } from "./permissions.ts";

/** Extensions' dialogs, as elicitation where the client has it. */
export function createDialogs(channel: Channel, { elicitation }: ClientCapabilities): Dialogs {
  const dialogs = elicitation?.form ? formDialogs(channel) : cardDialogs(channel);
  if (elicitation?.url) {
    dialogs.openUrl = async ({ url, message }, signal) => {
      const request = { mode: "url", elicitationId: randomUUID(), url, message } as const;
      return (await channel.ask("elicitation/create", request, signal)).action === "accept";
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
    const answer = await channel.ask("elicitation/create", request, signal);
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
    async confirm({ title, message }, signal) {
      const text = message ? `${title}\n\n${message}` : title;
      return (await form({ message: text, schema: { type: "object", properties: {} } }, signal)).action === "accept";
    },
    select: ({ title, choices }, signal) => askForText(title, { enum: choices }, signal),
    input: ({ title, placeholder }, signal) => askForText(title, { description: placeholder }, signal),
  };
}

function cardDialogs(channel: Channel): Dialogs {
  const yes = (optionId: string, name: string): PermissionOption => ({ optionId, name, kind: "allow_once" });
  const no = (name: string): PermissionOption => ({ optionId: "no", name, kind: "reject_once" });
  return {
    confirm: async (question, signal) =>
      (await askOnCard(channel, question, [yes("yes", "Yes"), no("No")], signal)) === "yes",
    async select({ title, choices }, signal) {
      const options = choices.map((choice, index) => yes(`choice-${index}`, choice));
      const chosen = await askOnCard(channel, { title }, [...options, no("Cancel")], signal);
      return options.find(({ optionId }) => optionId === chosen)?.name;
    },
  };
}
