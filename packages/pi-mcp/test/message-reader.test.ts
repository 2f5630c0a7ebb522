import { expect, it } from "vitest";
import { MessageReader } from "../src/stdio/message-reader.ts";

const answer = { jsonrpc: "2.0", id: 2, result: {} };

it.each([
  ["Upstream answered: ", false],
  ["[debug]", false],
  ["got ", false],
  ["Working... ", true],
  ["half a li", true],
  ["\uFEFF", true],
])("after the handshake, takes what follows %j for a message: %s", (before, taken) => {
  const reader = new MessageReader();
  reader.read(JSON.stringify({ ...answer, id: 0 }));
  expect(reader.read(before + JSON.stringify(answer))).toEqual(taken ? [answer] : []);
});

it("reads Python's NaN and Infinity, and leaves texts alone", () => {
  const [message] = new MessageReader().read(String.raw`{"id": 1, "result": ["a \" NaN \\", NaN, -Infinity]}`);
  expect(message.result).toEqual(['a " NaN \\', "NaN", "-Infinity"]);
});
