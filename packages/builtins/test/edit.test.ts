import { symlinkSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { applyReplacements } from "../src/files/replacements.ts";
import { activateTools } from "../src/tools/index.ts";
import { LATIN1, start } from "./support.ts";

const edit = (host, path, ...pairs) =>
  host.callTool("edit", { path, edits: pairs.map(([oldText, newText]) => ({ oldText, newText })) });

describe("edit", () => {
  test("applies every edit to the original, and shows the diff before and after", async () => {
    const host = await start(activateTools, { files: { a: "zero\none\ntwo\n" } });
    const { result } = await edit(host, "a", ["two", "one $&"], ["one", "two"]);
    const path = host.folder.path("a");
    const change = {
      locations: [{ path, line: 2 }],
      diffs: [{ path, oldText: "zero\none\ntwo\n", newText: "zero\ntwo\none $&\n" }],
    };
    expect(host.folder.read("a")).toBe("zero\ntwo\none $&\n");
    expect(host.toolCalls[0].card).toEqual({ kind: "edit", title: "Edit a", ...change });
    expect(result.card).toEqual(change);
  });

  test("keeps a byte order mark and each line's own ending", async () => {
    const host = await start(activateTools, { files: { a: "\uFEFFone\r\ntwo\r\nunix\nlast\r\nend" } });
    await edit(host, "a", ["one\ntwo", "1\n2\n3"], ["unix", "u\r\nv"], ["end", "e\nf"]);
    expect(host.folder.read("a")).toBe("\uFEFF1\r\n2\r\n3\r\nu\nv\nlast\r\ne\r\nf");
  });

  test("changes no byte outside the replaced text", async () => {
    const around = fc.string({ unit: fc.constantFrom("a", "\n", "\r\n", "\r", "é", "\uFEFF", "\u2028") });
    const property = fc.property(around, around, around, (before, between, after) => {
      const edits = [
        { oldText: "Y", newText: "" },
        { oldText: "X", newText: "new" },
      ];
      expect(applyReplacements(`${before}X${between}Y${after}`, edits).text).toBe(`${before}new${between}${after}`);
    });
    await fc.assert(property, { seed: 1 });
  });

  test.each([
    [["missing", "x"], /edits\[1\].oldText is not in the file. Read/],
    [["  call( 'x' )", "x"], /line 2 differs only in white space.* The file has:\n\tcall\(‘x’\)$/],
    [["first\n\n  call('x')", "x"], /line 1 differs only .*:\nfirst\n\tcall\(‘x’\)$/],
    [["fist\n\tcall(‘x’)", "x"], /nearest text is at line 1. The file has:\nfirst\n\tcall\(‘x’\)$/],
    [["same", "x"], /more than once, first at lines 3 and 4/],
    [["st\n\tcall", "x"], /edits\[0\] and edits\[1\] overlap/],
    [["", "x"], /is empty/],
  ])("applies nothing when one edit is wrong: %j", async (wrong, message) => {
    const content = "first\n\tcall(‘x’)\nsame\nsame\n";
    const host = await start(activateTools, { files: { a: content } });
    expect(await edit(host, "a", ["first", "1"], wrong)).toMatchObject({
      isError: true,
      text: expect.stringMatching(message),
    });
    expect(host.folder.read("a")).toBe(content);
    expect(host.toolCalls[0].card).toMatchObject({ kind: "edit", locations: [{ path: host.folder.path("a") }] });
  });

  test.each([
    ["one \ntwo \nend", "one\ntwo", "X \nend"],
    ["a\t\r\none\r\ntwo\r\n", "one  \ntwo\t\n", "a\t\r\nX"],
    ["one\t\nrest", "one ", "X\nrest"],
    ["one \ntwo|one\ntwo", "one\ntwo", "one \ntwo|X"],
    ["one \ntwo|one\t\ntwo", "one\ntwo", undefined],
    ["onetwo\n", "one ", undefined],
    ["one", "one\n", undefined],
  ])("with no exact match, one that differs in trailing spaces applies: %j, %j", (text, oldText, expected) => {
    const apply = () => applyReplacements(text, [{ oldText, newText: "X" }]).text;
    if (expected === undefined) expect(apply).toThrow("is not in the file");
    else expect(apply()).toBe(expected);
  });

  test("replaceAll replaces every occurrence, and says how many", async () => {
    const host = await start(activateTools, { files: { a: "aaa x\r\naa y\r\n" } });
    const edits = [
      { oldText: "aa", newText: "b\naa", replaceAll: true },
      { oldText: "y", newText: "z" },
    ];
    expect((await host.callTool("edit", { path: "a", edits })).text).toBe("Applied 2 edits to a, in 3 places.");
    expect(host.folder.read("a")).toBe("b\r\naaa x\r\nb\r\naa z\r\n");
    await host.callTool("edit", { path: "a", oldText: "b", newText: "c", replaceAll: true });
    expect(host.folder.read("a")).toBe("c\r\naaa x\r\nc\r\naa z\r\n");
  });

  test("quotes no line of a file that may not be read unasked", () => {
    expect(() => applyReplacements("KEY = secret", [{ oldText: "KEY=", newText: "" }])).toThrow(/Read it there[^:]*$/);
  });

  test.each([
    [
      "edit",
      { file_path: "a", old_string: "1", new_string: "2" },
      /file_path, old_string, new_string\. .*\{ path, edits: \[\{ oldText, newText, replaceAll\? \}\] \}/,
    ],
    ["edit", { path: "a", edits: [{ oldText: "1", newText: "2", replace_all: true }] }, /not take replace_all\./],
    ["bash", { command: "rm a", run_in_background: true }, /not take run_in_background\. .*\{ command, timeout\?/],
    ["grep", { pattern: "1", "-i": true }, /not take -i\. .*ignoreCase\?/],
  ])("%s names the right arguments in place of another agent's: %j", async (tool, input, message) => {
    const host = await start(activateTools, { files: { a: "1" } });
    expect(await host.callTool(tool, input)).toMatchObject({ isError: true, text: expect.stringMatching(message) });
    expect(host.folder.read("a")).toBe("1");
  });

  test("takes the forms that models give in place of a list", async () => {
    const host = await start(activateTools, { files: { a: "1 2 3" } });
    await host.callTool("edit", { path: "a", oldText: "1", newText: "x" });
    await host.callTool("edit", { path: "a", edits: '[{"oldText":"2","newText":"y"}]' });
    await host.callTool("edit", { path: "a", edits: { oldText: "3", newText: "z" } });
    expect(host.folder.read("a")).toBe("x y z");
  });

  test("parallel edits from two sessions, one through a link, all arrive", async () => {
    const numbers = Array.from({ length: 20 }, (_, index) => index);
    const first = await start(activateTools, { files: { a: numbers.map((n) => `<${n}>`).join("\n") } });
    const second = await start(activateTools, { folder: first.folder });
    symlinkSync("a", first.folder.path("link"));
    await Promise.all(numbers.map((n) => edit(n % 2 ? first : second, n % 3 ? "a" : "link", [`<${n}>`, `[${n}]`])));
    expect(first.folder.read("a")).toBe(numbers.map((n) => `[${n}]`).join("\n"));
  });

  test("the card of a large file holds only the part that changed", async () => {
    const files = { a: Array.from({ length: 99 }, (_, index) => `l${index + 1}`).join("\n") };
    const host = await start(activateTools, { files, limits: { diffCharacters: 50 } });
    expect((await edit(host, "a", ["l50", "new"])).result.card).toMatchObject({
      locations: [{ line: 50 }],
      diffs: [{ oldText: "l47\nl48\nl49\nl50\nl51\nl52\nl53", newText: "l47\nl48\nl49\nnew\nl51\nl52\nl53" }],
    });
  });
});

describe("write", () => {
  test("creates a file with its folders", async () => {
    const host = await start(activateTools);
    expect((await host.callTool("write", { path: "x/y/a", content: "é\n" })).text).toBe("Created x/y/a (3 bytes).");
    const path = host.folder.path("x/y/a");
    expect(host.folder.read("x/y/a")).toBe("é\n");
    expect(host.toolCalls[0].card).toEqual({
      kind: "edit",
      title: "Write x/y/a",
      locations: [{ path }],
      diffs: [{ path, newText: "é\n" }],
    });
  });

  test("keeps the byte order mark and line endings of the file that it replaces", async () => {
    const host = await start(activateTools, { files: { a: "\uFEFFold\r\n" } });
    await host.callTool("read", { path: "a" });
    await host.callTool("write", { path: "a", content: "one\ntwo\n" });
    expect(host.folder.read("a")).toBe("\uFEFFone\r\ntwo\r\n");
  });
});

test("bytes that are not UTF-8 survive an edit, and a write of what read showed", async () => {
  const host = await start(activateTools, { files: { a: LATIN1 } });
  await host.callTool("read", { path: "a" });
  expect((await edit(host, "a", ["other", "more"])).text).toMatch(/is not UTF-8/);
  expect((await host.callTool("write", { path: "a", content: LATIN1.toString() })).text).toMatch(/is not UTF-8/);
  expect(host.folder.bytes("a")).toEqual(LATIN1);
  expect((await host.callTool("write", { path: "a", content: "café" })).text).toMatch(/another encoding.*now UTF-8/);
});
