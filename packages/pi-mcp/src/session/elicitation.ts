import type { ExtensionUI, FormSchema } from "@pi-host/core";
import { type Json, listOf, recordOf, textOf } from "@pi-host/support/json";
import { mendSchema } from "@pi-host/support/mend-schema";
import type { Question } from "../protocol/connection.ts";
import { toFormField } from "./form-field.ts";

/** Puts a server's question to the user, under the server's name, and gives the answer in the protocol's shape. */
export async function elicit(ui: ExtensionUI, server: string, { params, signal, uncertain }: Question): Promise<Json> {
  const asker = `MCP server "${server}" asks${uncertain ? " (possibly for another session)" : ""}`;
  const message = `${asker}: ${textOf(params.message) ?? ""}`;

  if (params.mode === "url") {
    const page = URL.parse(textOf(params.url) ?? "");
    if (!page || !/^https?:$/.test(page.protocol)) return { action: "decline" };
    return { action: (await ui.openUrl(page.href, message, { signal })) ? "accept" : "decline" };
  }

  const requested = mendSchema(recordOf(params.requestedSchema));
  const fields = Object.entries(recordOf(requested.properties)).map(
    ([name, field]) => [name, toFormField(field, requested)] as const,
  );
  // A question without fields is a yes or no, which even an editor without forms can ask.
  if (fields.length === 0) {
    const agreed = await ui.confirm(asker, textOf(params.message), { signal });
    return agreed ? { action: "accept", content: {} } : { action: "decline" };
  }
  const schema: FormSchema = {
    type: "object",
    properties: Object.fromEntries(fields.map(([name, field]) => [name, field.schema])),
    required: listOf(requested.required).map(String),
  };
  const answer = await ui.form(message, schema, { signal });
  // MCP has no word for a client without forms.
  if (answer.action !== "accept") return { action: answer.action === "decline" ? "decline" : "cancel" };
  const values = fields.map(([name, { fallback, read }]) => {
    const value = answer.content[name];
    return [name, value === undefined ? fallback : read(value)];
  });
  return { action: "accept", content: Object.fromEntries(values.filter(([, value]) => value !== undefined)) };
}
