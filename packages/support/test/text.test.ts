import { expect, test } from "vitest";
import { formatBytes } from "../src/text.ts";

test.each([
  [1, "1 byte"],
  [999, "999 bytes"],
  [1_260, "1.3 KB"],
  [2 ** 16, "64 KiB"],
  [32_000_000, "32 MB"],
  [16 * 2 ** 20, "16 MiB"],
  [2_000_000_000, "2 GB"],
])("%i bytes are %s", (bytes, expected) => {
  expect(formatBytes(bytes)).toBe(expected);
});
