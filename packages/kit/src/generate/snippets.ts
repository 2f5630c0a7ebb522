import { readSource } from "./repository.ts";

/** A comment that holds a file's path, and the code block under it. */
const SNIPPET = /^(<!-- (\S+) -->\n```\w+\n).*?^```$/gms;

/** Fills each such block with its file, as that is now. */
export function refreshSnippets(markdown: string): string {
  return markdown.replace(SNIPPET, (_, opening: string, path: string) => `${opening}${readSource(path)}\`\`\``);
}
