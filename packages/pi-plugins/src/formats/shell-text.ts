import { quoteWord } from "@pi-host/support/shell";
import { forEachChild, parse, type SyntaxNode } from "unbash";

/** Where in a shell command some text stands. In an `unsafe` place, no spelling keeps every text from being code. */
type Place = "bare" | "double" | "single" | "comment" | "document" | "literal document" | "unsafe";

/** A place, and for a here-document the line that closes it. */
type Spot = { readonly place: Place; readonly closing?: string };

const MAX_QUOTING_DEPTH = 4;

/** The words of a shell command, and those inside its quotes, as for `sh -c`. What is only written to is left out. */
export function shellWords(command: string, depth = 0): string[] {
  const words: string[] = [];
  const inside = (text: string): string[] => (depth < MAX_QUOTING_DEPTH ? shellWords(text, depth + 1) : []);
  const visit = (node: SyntaxNode): void => {
    if (node.type === "Redirect" && node.operator.includes(">")) return;
    if (node.type === "Word") words.push(node.value, ...(node.value === node.text ? [] : inside(node.value)));
    if (node.type === "HereDocBody") words.push(...inside(node.text));
    forEachChild(node, visit);
  };
  const script = parse(command);
  visit(script);
  // What is no shell code, such as `require("./a.js")`, may name files all the same.
  return script.errors?.length ? [...words, ...command.split(/[\s"'`;|&<>(),]+/).filter(Boolean)] : words;
}

/** What a node makes of the text in it, if it changes anything. */
function spotIn(node: SyntaxNode, parent: SyntaxNode): Spot | undefined {
  switch (node.type) {
    case "CommandExpansion":
    case "ProcessSubstitution":
      return { place: node.text.startsWith("`") || !node.script || node.script.errors?.length ? "unsafe" : "comment" };
    case "Word":
      return parent.type === "Default" || parent.type === "Remove" || parent.type === "Replace"
        ? undefined
        : { place: "bare" };
    case "SingleQuoted":
      return { place: "single" };
    case "DoubleQuoted":
    case "LocaleString":
      return { place: "double" };
    case "HereDocBody": {
      const delimiter = parent.type === "HereDoc" ? parent.delimiter : undefined;
      return { place: delimiter?.quoted ? "literal document" : "document", closing: delimiter?.value };
    }
    case "AnsiCQuoted":
    case "ArithmeticExpansion":
    case "ArithmeticCommand":
    case "ArithmeticFor":
    case "Slice":
    case "HereDocDelimiter":
      return { place: "unsafe" };
    default:
      return undefined;
  }
}

/** Where the character at `at` stands. Outside every word there are only comments. */
function spotAt(command: string, at: number): Spot {
  const script = parse(command);
  let spot: Spot = { place: script.errors?.length ? "unsafe" : "comment" };
  let isSettled = false;
  // A here-document's text lies outside its command, so every node is visited.
  const visit = (parent: SyntaxNode): void =>
    forEachChild(parent, (node) => {
      const inner = !isSettled && node.pos <= at && at < node.end ? spotIn(node, parent) : undefined;
      if (inner) spot = { closing: spot.closing, ...inner };
      if (inner?.place === "unsafe") isSettled = true;
      // The positions in backticks may be those of another text.
      if (node.type !== "Script" || node.source === undefined) visit(node);
    });
  visit(script);
  return spot;
}

/** What is put into a command: `words` outside quotes, and else `text`. */
export interface ShellValue {
  readonly text: string;
  readonly words?: readonly string[];
}

/** Spells a value so that the shell takes it as text there. Throws where that cannot be done. */
function spell({ place, closing }: Spot, { text, words = [text] }: ShellValue): string {
  const isUnsafe = place === "unsafe" && !words.every((word) => quoteWord(word) === word);
  if (isUnsafe || text.split("\n").some((line) => line.trim() === closing)) {
    throw new Error("this text cannot safely be put into its shell command");
  }
  if (place === "bare" || place === "unsafe") return words.map(quoteWord).join(" ");
  if (place === "single") return text.replaceAll("'", "'\\''");
  if (place === "double") return text.replace(/["$`\\]/g, "\\$&");
  if (place === "comment") return "";
  return place === "document" ? text.replace(/[$`\\]/g, "\\$&") : text;
}

/** Replaces each match of `placeholder` for which `lookUp` has a value. A value never becomes shell syntax. */
export function fillCommand(
  command: string,
  placeholder: RegExp,
  lookUp: (match: RegExpExecArray) => ShellValue | undefined,
): string {
  // With letters in their place, the placeholders leave the command's shape and positions as they are.
  const shape = command.replace(placeholder, (text) => "x".repeat(text.length));
  let filled = "";
  let from = 0;
  for (const match of command.matchAll(placeholder)) {
    filled += command.slice(from, match.index);
    // After a backslash or a dollar sign, the value's first character would mean something else.
    const value = /(?:(?<!\\)(?:\\\\)*\\|\$)$/.test(filled) ? undefined : lookUp(match);
    filled += value ? spell(spotAt(shape, match.index), value) : match[0];
    from = match.index + match[0].length;
  }
  return filled + command.slice(from);
}
