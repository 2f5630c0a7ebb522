import ts from "typescript";
import type { Notes } from "../reference/api-index.ts";

/** Splits `a, b` or `a; b` as the tags and the notes write their lists. */
export function list(text: string | undefined, separator: "," | ";"): string[] {
  return text?.split(separator).map((item) => item.trim()) ?? [];
}

/** A declaration's description, and its `@keywords`, `@tasks` and `@example`. */
export function readDocComment(node: ts.Node): Notes & { text: string } {
  const comment = ts.getJSDocCommentsAndTags(node).findLast(ts.isJSDoc);
  const tag = (name: string): string | undefined =>
    ts.getTextOfJSDocComment(comment?.tags?.find(({ tagName }) => tagName.text === name)?.comment);
  return {
    // Lines are joined, but paragraphs and list items stay apart.
    text: ts.getTextOfJSDocComment(comment?.comment)?.replace(/(?<!\n)\n(?![\n-])/g, " ") ?? "",
    keywords: list(tag("keywords"), ","),
    tasks: list(tag("tasks"), ";"),
    example: tag("example"),
  };
}
