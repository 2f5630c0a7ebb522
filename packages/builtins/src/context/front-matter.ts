const OPENING = /^\s*---[ \t]*\n/;
const CLOSING = /^---[ \t]*$/m;

/** A Markdown file with its YAML front matter taken off. */
export interface Document {
  readonly fields: ReadonlyMap<string, string>;
  readonly body: string;
}

export async function parseDocument(text: string): Promise<Document> {
  const opening = OPENING.exec(text)?.[0];
  if (opening === undefined) return { fields: new Map(), body: text.trim() };
  const rest = text.slice(opening.length);
  const closing = CLOSING.exec(rest);
  if (!closing) throw new Error("its front matter has no closing --- line");

  const { parseFields } = await import("./yaml-fields.ts");
  // Blank lines in place of the opening keep the line numbers of an error true.
  const fields = parseFields(opening.replace(/[^\n]/g, "") + rest.slice(0, closing.index));
  return { fields, body: rest.slice(closing.index + closing[0].length).trim() };
}
