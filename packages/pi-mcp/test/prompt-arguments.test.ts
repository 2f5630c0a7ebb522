import { expect, it } from "vitest";
import { parsePromptArguments } from "../src/session/prompt-command.ts";

const prompt = { name: "p", description: "", arguments: [{ name: "city" }, { name: "note" }] };

it.each([
  ["", {}],
  ["Rome", { city: "Rome" }],
  ['"New York" it\'s  late\nnow', { city: "New York", note: "it's  late\nnow" }],
  ["note='a b' Rome", { city: "Rome", note: "a b" }],
  ["Rome x=1", { city: "Rome", note: "x=1" }],
])("reads %j", (args, values) => {
  expect(parsePromptArguments(prompt, args)).toEqual(values);
});

it("refuses words that no argument takes", () => {
  expect(() => parsePromptArguments(prompt, "city=a note=b extra")).toThrow("it takes only city, note");
});
