import { expect, test } from "vitest";
import { orientationOf, upright } from "../src/orientation.ts";

test("the orientation is read in either byte order, and is 1 where there is none", () => {
  const exif = (hex: string) => Buffer.concat([Buffer.from("\xff\xd8..Exif\0\0", "latin1"), Buffer.from(hex, "hex")]);
  expect(orientationOf(exif("4d4d002a000000080001011200030000000100060000"))).toBe(6);
  expect(orientationOf(exif("49492a00080000000100120103000100000008000000"))).toBe(8);
  expect(orientationOf(exif("4d4d002affffffff"))).toBe(1);
  expect(orientationOf(Buffer.from("none"))).toBe(1);
});

// Stored as the rows 123 and 456.
test.each([
  [1, "123456", 3],
  [2, "321654", 3],
  [3, "654321", 3],
  [4, "456123", 3],
  [5, "142536", 2],
  [6, "415263", 2],
  [7, "635241", 2],
  [8, "362514", 2],
])("orientation %d gives %s", (orientation, order, width) => {
  const turned = upright(new Uint8Array(Uint32Array.of(1, 2, 3, 4, 5, 6).buffer), 3, 2, orientation);
  expect([new Uint32Array(turned.pixels.buffer).join(""), turned.width]).toEqual([order, width]);
});
