import { expect, test } from "vitest";
import { asCodeBlock, asParagraphs } from "../src/acp/translate/markdown.ts";

test("text cannot end its code block", () => {
  expect(asCodeBlock("a\n````\nb")).toBe("`````\na\n````\nb\n`````");
});

test.each([
  ["mcp__a__b failed: 1 < 2 (see C:\\logs)", "mcp__a__b failed: 1 < 2 (see C:\\logs)"],
  ["![x](http://example.com/x.png)", "![x]\\(http://example.com/x.png)"],
  ["[x]: http://example.com", "[x]\\: http://example.com"],
  ["<img src=x> \\<b>", "\\<img src=x> \\\\\\<b>"],
  ["one\ntwo\n\nthree", "one  \ntwo\n\nthree"],
  ["`a<b>` and\n   ```ts\n   f[0](1)\n\n   ```\n<b>", "`a<b>` and  \n   ```ts\n   f[0](1)\n\n   ```  \n\\<b>"],
  ["`\n`<!--`", "\\`  \n`<!--`"],
  ["\\`<!--`", "\\\\\\`\\<!--\\`"],
  ["~~~\n```\n~~~\n<!--\n```", "\\~~~  \n```\n~~~\n<!--\n```"],
  ["- a\n  ```\n<!--\n  ```", "- a  \n  \\`\\`\\`  \n\\<!--  \n  \\`\\`\\`"],
])("%j stays text", (text, markdown) => {
  expect(asParagraphs(text)).toBe(markdown);
});
