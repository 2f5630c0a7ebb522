import type { CommandContext, CommandDefinition } from "@pi-host/core";
import { listOf, recordOf } from "@pi-host/support/json";
import { type Argument, splitArguments } from "@pi-host/support/template-arguments";
import type { CataloguePrompt } from "../catalogue/catalogue.ts";
import { text } from "../results/content.ts";
import type { Binding } from "./binding.ts";
import { Requester } from "./requester.ts";

/** A server's prompt as a slash command, which sends the prompt's messages as the user. */
export function definePromptCommand(binding: Binding, prompt: CataloguePrompt): CommandDefinition {
  const argumentHint = prompt.arguments.map(({ name, required }) => (required ? `<${name}>` : `[${name}]`)).join(" ");
  return {
    description: prompt.description,
    argumentHint,
    async handler(args, ctx) {
      const values = await withMissing(prompt, parsePromptArguments(prompt, args), ctx);
      const requester = new Requester(binding, ctx);
      const result = await requester.send({ method: "prompts/get", params: { name: prompt.name, arguments: values } });
      const messages = listOf(result.messages).map(recordOf);
      const labelled = messages.some(({ role }) => role === "assistant");
      const items = messages.flatMap(({ role, content }) => [
        ...(labelled ? [text(`[${role}]`)] : []),
        ...listOf(content),
      ]);
      const content = await requester.convert(items);
      if (content.length === 0) throw new Error(`MCP server "${binding.name}" returned an empty prompt`);
      binding.pi.sendUserMessage(content);
    },
  };
}

/** Takes `name=value` and values in order, with quotes around spaces. The last argument takes the rest of the words. */
export function parsePromptArguments(prompt: CataloguePrompt, args: string): Record<string, string> {
  const names = prompt.arguments.map(({ name }) => name);
  const values = new Map<string, string>();
  const positional: Argument[] = [];
  for (const word of splitArguments(args, names)) {
    if (word.name === undefined) positional.push(word);
    else values.set(word.name, word.text);
  }
  const open = names.filter((name) => !values.has(name));
  if (open.length === 0 && positional.length > 0) {
    throw new Error(names.length > 0 ? `it takes only ${names.join(", ")}` : "it takes no arguments");
  }
  for (const [index, name] of open.entries()) {
    const [word, ...more] = index === open.length - 1 ? positional.slice(index) : positional.slice(index, index + 1);
    if (!word) break;
    const verbatim = [word, ...more].map(({ typed }) => typed).join("");
    values.set(name, more.length === 0 ? word.text : verbatim.trim());
  }
  return Object.fromEntries(values);
}

async function withMissing(
  prompt: CataloguePrompt,
  values: Record<string, string>,
  ctx: CommandContext,
): Promise<Record<string, unknown>> {
  const missing = prompt.arguments.filter(({ name, required }) => required && !Object.hasOwn(values, name));
  if (missing.length === 0) return values;
  const required = missing.map(({ name }) => name);
  const properties = Object.fromEntries(
    missing.map(({ name, description }) => [name, { type: "string", description }]),
  );
  const answer = await ctx.ui.form(prompt.description, { type: "object", properties, required });
  if (answer.action !== "accept") throw new Error(`it needs ${required.map((name) => `${name}=…`).join(" ")}`);
  return { ...values, ...answer.content };
}
