import type { FormAnswer, FormSchema, FormValues } from "@pi-host/core";
import type { Choice } from "@pi-host/harness";
import { type Json, listOf, recordOf, textOf } from "@pi-host/support/json";
import { findIssues } from "@pi-host/support/json-schema";
import { ListDialog, TextDialog } from "./dialogs.ts";
import type { Screen } from "./screen.ts";

type Value = FormValues[string];
/** Nothing when the user dismissed the field. With no `value`, they left it out. */
type Filled = { value?: Value } | undefined;

/** No text of a server or a model, which are valid Unicode. */
const LEFT_OUT = "\ud800";

function choicesOf(field: Json): Choice[] {
  if (field.type === "boolean") return ["No", "Yes"].map((name) => ({ id: name, name }));
  const options = field.type === "array" ? recordOf(field.items) : field;
  const names = listOf(options.enumNames);
  const plain = listOf(options.enum).map((id, at) => ({ id: String(id), name: String(names[at] ?? id) }));
  const titled = listOf(options.oneOf ?? options.anyOf).map(recordOf);
  return [...plain, ...titled.map((each) => ({ id: String(each.const), name: String(each.title ?? each.const) }))];
}

const shown = (value: unknown): string =>
  typeof value === "boolean" ? (value ? "Yes" : "No") : listOf(value).join(", ");

async function askField(
  screen: Screen,
  title: string,
  field: Json,
  now: unknown,
  isRequired: boolean,
  signal: AbortSignal,
): Promise<Filled> {
  const choices = choicesOf(field);
  if (choices.length === 0) {
    const options = { value: shown(now), placeholder: isRequired ? "" : "Optional" };
    const text = await screen.ask(new TextDialog(title, options), signal);
    if (text === undefined) return undefined;
    if (text.trim() === "") return {};
    const isNumber = (field.type === "number" || field.type === "integer") && Number.isFinite(Number(text));
    return { value: isNumber ? Number(text) : text };
  }
  if (field.type === "array") {
    const value = await screen.ask(new ListDialog(title, choices, { ticked: listOf(now).map(String) }), signal);
    return value && { value };
  }
  const offered = isRequired ? choices : [...choices, { id: LEFT_OUT, name: "None of these" }];
  const [chosen] = (await screen.ask(new ListDialog(title, offered, { at: shown(now) }), signal)) ?? [];
  if (chosen === undefined) return undefined;
  if (chosen === LEFT_OUT) return {};
  return { value: field.type === "boolean" ? chosen === "Yes" : chosen };
}

/** Asks for each field in turn, and then shows them all, to send or to change. */
export async function askForm(
  screen: Screen,
  { message, schema }: { message: string; schema: FormSchema },
  signal: AbortSignal,
): Promise<FormAnswer> {
  const fields = new Map(Object.entries(schema.properties).map(([name, field]) => [name, field as Json]));
  const values = new Map([...fields].map(([name, field]) => [name, field.default as Value | undefined]));
  const labelOf = (name: string): string => textOf(fields.get(name)?.title) ?? name;

  async function fill(name: string, problem = ""): Promise<Filled> {
    const field = fields.get(name) ?? {};
    const isRequired = schema.required?.includes(name) === true;
    const title = [...new Set([message, labelOf(name), textOf(field.description), problem])].filter(Boolean).join("\n");
    const filled: Filled = await askField(screen, title, field, values.get(name), isRequired, signal);
    if (!filled) return undefined;
    values.set(name, filled.value);
    if (filled.value === undefined) return isRequired ? fill(name, "This needs an answer.") : filled;
    const [issue] = await findIssues(field, filled.value);
    return issue ? fill(name, issue.message) : filled;
  }

  let hasChosen = false;
  for (const [name, field] of fields) {
    const isOptional = !schema.required?.includes(name);
    const isChoice = choicesOf(field).length > 0;
    // Such a text is mostly for an answer that the choice lacked. It can still be filled in at the end.
    const isPassedOver: boolean = hasChosen && isOptional && !isChoice;
    if (!isPassedOver && !(await fill(name))) return { action: "cancel" };
    hasChosen = isChoice && isOptional && values.get(name) !== undefined;
  }
  for (;;) {
    const changes = [...values].map(([name, value]) => ({ id: `:${name}`, name: `${labelOf(name)}: ${shown(value)}` }));
    const choices = [{ id: "accept", name: "Send" }, ...changes, { id: "decline", name: "Decline" }];
    // A form with no fields is a yes or a no, and Enter alone never says yes.
    const at = fields.size === 0 ? "decline" : "accept";
    const [chosen] = (await screen.ask(new ListDialog(message, choices, { at }), signal)) ?? [];
    if (chosen === "decline") return { action: "decline" };
    if (chosen === "accept") break;
    if (chosen === undefined || !(await fill(chosen.slice(1)))) return { action: "cancel" };
  }
  const given = [...values].filter(([, value]) => value !== undefined);
  return { action: "accept", content: Object.fromEntries(given) as FormValues };
}
