import { stemmer } from "stemmer";

const FILLER = new Set(
  `a about also am an and any are as at be been but by can could did do does for from get go had has have how i if in
   into is it its just let like make me mine my myself need of on or our please s should so some something t than that
   the their them then there these they this those through to up us use used using want was way we what when where which while
   who why will with would you your`.split(/\s+/),
);

/** The stems of a text's words, without filler. `readFile` and `tool_call` are two words each, and `/deploy` is a slash command. */
export function stemsOf(text: string): string[] {
  const words = text
    .replace(/(?<!\S)\/[a-z][\w-]*(?!\S)/gi, "slash command")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  // The stemmer knows -ize, and core's comments spell it -ise.
  const stem = (word: string): string => stemmer(word.replace(/(?<=\w{4})is(e[sd]?|ing|ations?)$/, "iz$1"));
  return [...new Set(words?.filter((word) => !FILLER.has(word)).map(stem))];
}
