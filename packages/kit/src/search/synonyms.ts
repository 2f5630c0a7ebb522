import { stemsOf } from "./words.ts";

/**
 * One meaning a line. A word with two meanings stands in two lines and does not join them: "stop" finds both "block"
 * and "cancel", but "block" never finds "cancel".
 */
const MEANINGS = [
  "block stop prevent deny forbid refuse reject veto",
  "cancel stop abort interrupt kill",
  "end finish done complete exit quit close shutdown",
  "start begin open launch startup",
  "model llm ai assistant agent",
  "session chat conversation thread",
  "shell bash terminal",
  "run execute invoke call",
  "change modify rewrite alter edit transform override replace",
  "add create register define new",
  "remove drop delete strip filter",
  "hide redact mask scrub censor strip",
  "secret password credential",
  "save store persist remember keep",
  "show display print",
  "watch observe monitor track follow listen",
  "risky dangerous unsafe destructive harmful",
  "folder directory dir",
  "project repo repository workspace",
  "settings config configuration",
  "arguments args parameters input",
  "result output",
  "all each every",
  "earlier previous past old",
  "answer reply response",
  "choose pick select",
  "check verify validate",
  "find search look",
  "mock fake stub simulate pretend",
  "ask question",
  "list enumerate",
];

const meanings = MEANINGS.map(stemsOf);

/** The stems that can mean the same as `stem`. */
export function synonymsOf(stem: string): string[] {
  return meanings.flatMap((meaning) => (meaning.includes(stem) ? meaning.filter((other) => other !== stem) : []));
}
