const OPENING = /^\s*---[ \t]*\n/;
const CLOSING = /^---[ \t]*$/m;

/** A Markdown file with its YAML front matter taken off. */
export interface Document {
  /** The fields that hold text, by their name in lower case. */
  readonly fields: ReadonlyMap<string, string>;
  readonly body: string;
}

/** People write `description: Use when: …` and `argument-hint: [file] [line]`, which YAML refuses or takes for a list. */
function quoteLooseValues(yaml: string): string {
  return yaml.replace(
    /^([\w-]+):[ \t]+(\[.*\S|[^\s"'|>{#].*: .*\S)[ \t]*$(?!\n[ \t]+\S)/gm,
    (_, name, value) => `${name}: ${JSON.stringify(value)}`,
  );
}

export async function parseDocument(text: string): Promise<Document> {
  const opening = OPENING.exec(text)?.[0];
  if (opening === undefined) return { fields: new Map(), body: text.trim() };
  const rest = text.slice(opening.length);
  const closing = CLOSING.exec(rest);
  if (!closing) throw new Error("its front matter has no closing --- line");

  const { parse } = await import("yaml");
  // Text copied from a web page has no-break spaces, which YAML does not take for spaces.
  const yaml = rest.slice(0, closing.index).replaceAll("\u00a0", " ");
  let data: unknown;
  try {
    // Blank lines in place of the opening keep the line numbers of an error true.
    data =
      parse(opening.replace(/[^\n]/g, "") + quoteLooseValues(yaml), { schema: "failsafe", logLevel: "error" }) ?? {};
  } catch (error) {
    throw new Error(`its front matter is not valid YAML: ${(error as Error).message.split(/:?\n/)[0]}`);
  }
  if (typeof data !== "object" || Array.isArray(data)) throw new Error("its front matter must be `name: value` lines");

  const fields = new Map<string, string>();
  for (const [name, value] of Object.entries(data as object)) {
    if (typeof value === "string" && value.trim() !== "") fields.set(name.trim().toLowerCase(), value.trim());
  }
  return { fields, body: rest.slice(closing.index + closing[0].length).trim() };
}
