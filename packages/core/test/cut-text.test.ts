import { SecretMask } from "@pi-host/support/secret-mask";
import { expect, test } from "vitest";
import { oneLine } from "../src/index.ts";

test.each([
  ['curl -H "Authorization: Bearer KEY" localhost', "sk-Zq7-Zq8_Zq9Zq0Zq1Zq2"],
  ["TOKEN=KEY make", "Zq1/Zq2+Zq3/Zq4Zq5Zq=="],
  ["https://example.com/a?key=KEY&b", "ZqaZqbZqcZqdZqe"],
  ["psql postgres://me:KEY@db/x", "Zq!Zq#Zq$Zq1"],
  ["KEY is refused", "Zq1.Zq2.Zq3.Zq4"],
])("wherever %s is cut, no part of the key outlasts the mask", (line, key) => {
  const mask = new SecretMask();
  mask.add(key);
  const text = line.replace("KEY", () => key);
  for (let length = 1; length <= text.length; length++) {
    expect(oneLine(text, length).length).toBeLessThanOrEqual(length);
    expect(mask.apply(oneLine(text, length))).not.toContain("Z");
  }
});

test.each([
  ["git commit --message something", "git commit --message …"],
  ["https://example.com/a/very/long/path", "https://example.com/…"],
  ["n".repeat(30), `${"n".repeat(23)}…`],
  ["語".repeat(30), `${"語".repeat(23)}…`],
])("a cut keeps what it can of %s", (text, shown) => {
  expect(oneLine(text, 24)).toBe(shown);
});
