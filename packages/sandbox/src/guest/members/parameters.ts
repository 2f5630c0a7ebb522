import type { Validator } from "@cfworker/json-schema";
import { PiHostError, type ToolParameters } from "@pi-host/core";
import type { StandardJSONSchemaV1 } from "@standard-schema/spec";
import { type Issue, isSchema, plainIssues } from "../support.ts";

/** In a variable, so that the bundler leaves the import to the sandbox's loader. */
const VALIDATOR_MODULE: string = "sandbox:json-schema";
/** Errors of these keywords only say that something below them failed. */
const SUMMARY_KEYWORDS = ["properties", "items", "$ref", "false"];

export function toJsonSchema(schema: ToolParameters | undefined, side: "input" | "output"): unknown {
  if (!isSchema(schema)) return schema;
  const { jsonSchema } = schema["~standard"] as Partial<StandardJSONSchemaV1.Props>;
  if (!jsonSchema) throw new PiHostError("invalid_argument", "This schema cannot describe itself: use zod");
  return jsonSchema[side]({ target: "draft-2020-12", libraryOptions: { unrepresentable: "any" } });
}

/** Checks a call's arguments as core does for an unsandboxed tool. */
export async function parseArguments(
  schema: ToolParameters,
  input: unknown,
): Promise<{ value?: unknown; issues?: Issue[] }> {
  if (isSchema(schema)) {
    const verdict = await schema["~standard"].validate(input);
    return verdict.issues ? { issues: plainIssues(verdict.issues) } : { value: verdict.value };
  }
  const module: { Validator: typeof Validator } = await import(VALIDATOR_MODULE);
  try {
    const issues = new module.Validator(JSON.parse(JSON.stringify(schema)), "2020-12")
      .validate(input)
      .errors.filter(({ keyword }) => !SUMMARY_KEYWORDS.includes(keyword))
      .map(({ instanceLocation, error }) => ({ path: instanceLocation.split("/").slice(1), message: error }));
    return issues.length > 0 ? { issues } : { value: input };
  } catch {
    // The schema is at fault, not the call.
    return { value: input };
  }
}
