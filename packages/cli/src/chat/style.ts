import { stripVTControlCharacters, styleText } from "node:util";
import {
  type MarkdownTheme,
  type SelectListTheme,
  truncateToWidth,
  visibleWidth,
  wrapTextWithAnsi,
} from "@earendil-works/pi-tui";
import { inert } from "../terminal/text.ts";

export type Paint = (text: string) => string;

const hasColours = process.stdout.hasColors() && !process.env.NO_COLOR;

function paint(format: Parameters<typeof styleText>[0]): Paint {
  return (text) => (hasColours && text ? styleText(format, text, { validateStream: false }) : text);
}

/** Only the terminal's own sixteen colours, so that they suit its theme. */
export const STYLE = {
  plain: (text: string): string => text,
  dim: paint("dim"),
  bold: paint("bold"),
  italic: paint("italic"),
  accent: paint("cyan"),
  good: paint("green"),
  warning: paint("yellow"),
  bad: paint("red"),
} satisfies Record<string, Paint>;

const DIFF_COLOURS: Readonly<Record<string, Paint>> = { "+": STYLE.good, "-": STYLE.bad, "@": STYLE.dim };
const diffColour = (line: string): Paint => DIFF_COLOURS[line.charAt(0)] ?? STYLE.plain;

export const LIST_THEME: SelectListTheme = {
  selectedPrefix: STYLE.accent,
  selectedText: STYLE.accent,
  description: STYLE.dim,
  scrollInfo: STYLE.dim,
  noMatch: STYLE.dim,
};

export const MARKDOWN_THEME: MarkdownTheme = {
  heading: paint(["bold", "cyan"]),
  link: paint("underline"),
  linkUrl: STYLE.dim,
  code: hasColours ? STYLE.accent : (text) => `\`${text}\``,
  codeBlock: STYLE.plain,
  codeBlockBorder: STYLE.dim,
  quote: STYLE.italic,
  quoteBorder: STYLE.dim,
  hr: STYLE.dim,
  listBullet: STYLE.accent,
  bold: STYLE.bold,
  italic: STYLE.italic,
  strikethrough: paint("strikethrough"),
  underline: paint("underline"),
  highlightCode: (code, language) =>
    code.split("\n").map((line) => (language === "diff" ? diffColour(line)(line) : line)),
  // A link of the model's could otherwise say one address and open another.
  showLinkUrls: true,
};

/** Someone else's text, without their colours or anything else that a terminal obeys. */
export const clean = (text: string): string => inert(stripVTControlCharacters(text)).replaceAll("\t", "    ");

/** Clean text as rows of at most `width` columns. `first` begins the first row, and as many spaces the others. */
export function rows(text: string, width: number, colour: Paint = STYLE.plain, first = ""): string[] {
  const indent = " ".repeat(visibleWidth(first));
  const room = Math.max(width - indent.length, 2);
  const wrapped = text.split("\n").flatMap((line) => wrapTextWithAnsi(line, room));
  return wrapped.map((row, index) => (index === 0 ? first : indent) + colour(row));
}

/** One row. What does not fit is cut. */
export const row = (text: string, width: number): string => truncateToWidth(text.replaceAll("\n", " "), width, "…");

export function diffRows(diff: string, width: number, indent: string): string[] {
  return diff.split("\n").flatMap((line) => rows(line, width, diffColour(line), indent));
}
