import { errorMessage } from "@pi-host/core";
import { parse } from "yaml";

/** People write `description: Use when: …` and `argument-hint: [file] [line]`, which YAML refuses or takes for a list. */
function quoteLooseValues(yaml: string): string {
  return yaml.replace(
    /^([\w-]+):[ \t]+(\[.*\S|[^\s"'|>{#].*: .*\S)[ \t]*$(?!\n[ \t]+\S)/gm,
    (_, name, value) => `${name}: ${JSON.stringify(value)}`,
  );
}

/** The fields of front matter that hold text, by their name in lower case. */
export function parseFields(yaml: string): Map<string, string> {
  let data: unknown;
  try {
    // Text copied from a web page has no-break spaces, which YAML does not take for spaces.
    data = parse(quoteLooseValues(yaml.replaceAll("\u00a0", " ")), { schema: "failsafe", logLevel: "error" }) ?? {};
  } catch (error) {
    throw new Error(`its front matter is not valid YAML: ${errorMessage(error).split(/:?\n/)[0]}`);
  }
  if (typeof data !== "object" || Array.isArray(data)) throw new Error("its front matter must be `name: value` lines");

  const fields = new Map<string, string>();
  for (const [name, value] of Object.entries(data as object)) {
    if (typeof value === "string" && value.trim() !== "") fields.set(name.trim().toLowerCase(), value.trim());
  }
  return fields;
}
