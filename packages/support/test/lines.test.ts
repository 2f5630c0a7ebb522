import * as fc from "fast-check";
import { expect, test } from "vitest";
import { LineSplitter } from "../src/lines.ts";

test("lines are the same wherever the chunks are cut, and each overlong one is reported once", () => {
  const line = fc.string({ unit: fc.constantFrom("a", "é", "😀", "\r"), minLength: 1, maxLength: 9 });
  const property = fc.property(fc.array(line), fc.integer({ min: 1, max: 30 }), (lines, chunkBytes) => {
    const bytes = Buffer.from(lines.join("\n"));
    let reported = 0;
    const splitter = new LineSplitter(12, () => reported++);
    const found = [];
    for (let at = 0; at < bytes.length; at += chunkBytes)
      found.push(...splitter.push(bytes.subarray(at, at + chunkBytes)));
    found.push(...splitter.end());
    const isOverlong = (each) => Buffer.byteLength(each) > 12;
    expect(found).toEqual(lines.map((each) => (isOverlong(each) ? { head: expect.any(String), tail: each } : each)));
    expect(reported).toBe(lines.filter(isOverlong).length);
  });
  fc.assert(property, { seed: 1 });
});
