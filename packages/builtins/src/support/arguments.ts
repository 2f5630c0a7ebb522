import { oneLine } from "@pi-host/core";
import { isRecord } from "@pi-host/support/json";
import type * as z from "zod";

const MAX_NAMES_LENGTH = 200;

/** What an optional argument or a list holds. */
function innerOf(schema: z.ZodType): z.ZodType | undefined {
  const { type } = schema.def;
  return type === "optional" || type === "array" ? (schema as z.ZodOptional<z.ZodType>).unwrap() : undefined;
}

function shapeOf(schema: z.ZodType): Readonly<Record<string, z.ZodType>> | undefined {
  const inner = innerOf(schema);
  return inner ? shapeOf(inner) : (schema as Partial<z.ZodObject<Record<string, z.ZodType>>>).shape;
}

/** As in `{ path, edits: [{ oldText, newText, replaceAll? }] }`. */
function signatureOf(schema: z.ZodType): string {
  const members = Object.entries(shapeOf(schema) ?? {}).map(([name, member]) => {
    const label = member.def.type === "optional" ? `${name}?` : name;
    return shapeOf(member) ? `${label}: [${signatureOf(member)}]` : label;
  });
  return `{ ${members.join(", ")} }`;
}

function unknownNames(schema: z.ZodType, value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => unknownNames(schema, item));
  const shape = shapeOf(schema);
  if (!shape || !isRecord(value)) return [];
  return Object.entries(value).flatMap(([name, member]) => {
    if (Object.hasOwn(shape, name)) return unknownNames(shape[name] as z.ZodType, member);
    return member === null || member === undefined ? [] : name;
  });
}

/**
 * For `prepareArguments`. A model that has learnt another agent's tools passes their arguments, and dropping one would
 * do something else than it asked for.
 */
export function withKnownArguments(schema: z.ZodType, input: unknown): unknown {
  const unknown = [...new Set(unknownNames(schema, input))];
  if (unknown.length === 0) return input;
  const names = oneLine(unknown.join(", "), MAX_NAMES_LENGTH);
  throw new Error(`Nothing was done: this tool does not take ${names}. Its arguments are ${signatureOf(schema)}.`);
}
