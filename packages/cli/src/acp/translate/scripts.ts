// A card's title is one line. These give the command behind it as it was written.

import type { ToolCard } from "@pi-host/core";

const squashed = (text: string): string => text.replace(/[\s⏎]/g, "");

/** Spells out the characters that could hide a part of the text, or turn it round. */
export function visible(text: string): string {
  const spelled = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(/[^\P{Cc}\n\t]|[\p{Bidi_Control}\u2028\u2029]/gu, spelled);
}

export function commandOf(input: unknown): string | undefined {
  const { command } = Object(input);
  return typeof command === "string" ? command : undefined;
}

/** The command that a card's title stands for. A title that a gate or a redactor has changed stands for none. */
export function scriptOf({ kind, title }: ToolCard, input: unknown): string | undefined {
  const command = commandOf(input);
  if (kind !== "execute" || !title || command === undefined) return undefined;
  const [whole, shown] = [squashed(command), squashed(title)];
  const isSame = whole === shown || (shown.endsWith("…") && whole.startsWith(shown.slice(0, -1)));
  return isSame ? visible(command.trim()) : undefined;
}
