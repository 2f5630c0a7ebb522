import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { pathToFileURL } from "node:url";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readPage } from "../src/files/page.ts";
import { DEFAULT_LIMITS } from "../src/limits.ts";
import { activateTools } from "../src/tools/index.ts";
import { LATIN1, PNG, start } from "./support.ts";

describe("read", () => {
  test("gives the same text for a file with a byte order mark and CRLF, and a card with its place", async () => {
    const host = await start(activateTools, { files: { "src/a.txt": "\uFEFFone\r\ntwo\r\nthree\r\n" } });
    expect((await host.callTool("read", { path: "src/a.txt" })).text).toBe("one\ntwo\nthree\n");
    const { text } = await host.callTool("read", { path: "src/a.txt", offset: 2, limit: 1 });
    expect(text).toBe("two\n\n[Lines 2-2 of 3. Continue with offset=3.]");
    expect(host.toolCalls[1].card).toEqual({
      kind: "read",
      title: "Read src/a.txt from line 2",
      locations: [{ path: host.folder.path("src/a.txt"), line: 2 }],
    });
  });

  test("takes a name as it is typed, unless two look alike, and gates see the real one", async () => {
    const real = "Zoë’s/Capture d’écran 9.41\u202fAM.txt".normalize("NFD");
    const files = { [real]: "one", "a\u00a0b": "", "a\u202fb": "", "c d": "exact", "c\u00a0d": "" };
    const host = await start(activateTools, { files });
    const path = "Zoë's/Capture d'écran 9.41 AM.txt";
    await host.callTool("edit", { path, oldText: "one", newText: "two" });
    expect(host.toolCalls[0].input.path).toBe(host.folder.path(real));
    expect((await host.callTool("read", { path })).text).toBe("two");
    expect((await host.callTool("ls", { path: "Zoë's" })).text).toMatch(/^Capture/);
    expect((await host.callTool("read", { path: "a b" })).text).toMatch(/does not exist/);
    expect((await host.callTool("read", { path: "c d" })).text).toBe("exact");
  });

  test("takes a path under ~ and a file URL", async () => {
    const host = await start(activateTools, { files: { "user/my notes.txt": "hello" } });
    for (const path of ["~/my notes.txt", pathToFileURL(host.folder.path("user/my notes.txt")).href]) {
      expect((await host.callTool("read", { path })).text).toBe("hello");
    }
  });

  test.each([
    ["held whole", {}],
    ["streamed", { textFileBytes: 1_000 }],
  ])("reaches all of one very long line in pages under 50 KB, %s", async (_, limits) => {
    const line = Array.from({ length: 30_000 }, (_, index) => `${index}é😀`).join("");
    const host = await start(activateTools, { files: { long: `first\n${line}` }, limits });
    let seen = "";
    for (let column = 1; column; ) {
      const { text } = await host.callTool("read", { path: "long", offset: 2, column });
      expect(Buffer.byteLength(text)).toBeLessThan(50_000);
      seen += text.split("\n")[0];
      column = Number(/offset=2 column=(\d+)/.exec(text)?.[1]);
    }
    expect(seen).toBe(line);
  });

  test("says how long a file is on each of its pages, and streams UTF-16", async () => {
    const wide = Buffer.from(`\uFEFF${"é\n".repeat(50_000)}`, "utf16le");
    const host = await start(activateTools, { files: { a: "1\n2\n3", wide }, limits: { textFileBytes: 1_000 } });
    expect((await host.callTool("read", { path: "a", offset: 2 })).text).toBe("2\n3\n\n[Lines 2-3 of 3.]");
    expect((await host.callTool("read", { path: "wide", limit: 1 })).text).toMatch(
      /^é\n\n\[Lines 1-1 of a 200 KB file/,
    );
  });

  test("pages join up to the whole text, however it is cut into chunks", async () => {
    const chunks = fc.array(fc.string({ unit: fc.constantFrom("a", "\n", "é", "😀", " ") }));
    const property = fc.asyncProperty(
      chunks,
      fc.integer({ min: 4, max: 20 }),
      fc.nat(4),
      async (parts, size, lines) => {
        let seen = "";
        for (let next = { line: 1, column: 1 }; next; ) {
          const page = await readPage(parts, next, lines + 1, { ...DEFAULT_LIMITS, pageBytes: size });
          expect(Buffer.byteLength(page.text)).toBeLessThanOrEqual(size);
          expect(page.text.isWellFormed()).toBe(true);
          seen += page.text;
          next = page.next;
        }
        expect(seen).toBe(parts.join(""));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test("knows an image by its bytes, and refuses one that providers would", async () => {
    const files = { "shot.jpg": PNG, "huge.png": Buffer.concat([PNG, Buffer.alloc(500)]), "fake.png": "just text" };
    const host = await start(activateTools, { files, limits: { imageBytes: 200 } });
    const { result } = await host.callTool("read", { path: "shot.jpg" });
    expect(result.content[1]).toEqual({ type: "image", mimeType: "image/png", data: PNG.toString("base64") });
    expect((await host.callTool("read", { path: "fake.png" })).text).toBe("just text");
    expect((await host.callTool("read", { path: "huge.png" })).text).toMatch(/make a copy under/);
  });

  test("says why there is nothing to read", async () => {
    const files = { empty: "", two: "a\nb\n", "dir/x": "", wide: Buffer.from("hi", "utf16le"), old: LATIN1 };
    const host = await start(activateTools, { files });
    execFileSync("mkfifo", [host.folder.path("pipe")]);
    const read = async (input) => (await host.callTool("read", input)).text;
    expect(await read({ path: "empty" })).toBe("[The file is empty.]");
    expect(await read({ path: "gone" })).toMatch(/gone does not exist/);
    expect(await read({ path: "dir" })).toMatch(/is a folder/);
    expect(await read({ path: "pipe" })).toMatch(/not a regular file/);
    expect(await read({ path: "wide" })).toMatch(/is binary/);
    expect(await read({ path: "old" })).toMatch(/other = 2\n\n\[The file is not UTF-8/);
    expect(await read({ path: "two", offset: 3 })).toBe("The file ends at line 2, before offset 3.");
    expect(await read({ path: "two", column: 9 })).toBe("Line 1 ends before column 9.");
  });
});

test("ls sorts by name, marks folders and says what it left out", async () => {
  const host = await start(activateTools, { files: { "b.txt": "", "A/x": "", ".env": "" } });
  symlinkSync("A", host.folder.path("link"));
  symlinkSync("nowhere", host.folder.path("torn"));
  expect((await host.callTool("ls")).text).toBe(".env\nA/\nb.txt\nlink/\ntorn");
  expect((await host.callTool("ls", { limit: 1 })).text).toMatch(/^\.env\n\n\[4 more entries/);
  expect((await host.callTool("ls", { path: "b.txt" })).text).toMatch(/is not a folder/);
});

test("only the tools that change nothing may run again after a crash", async () => {
  const { tools } = await (await start(activateTools)).nextTurn();
  const repeatable = tools.filter(({ annotations }) => annotations.readOnlyHint || annotations.idempotentHint);
  expect(tools.map(({ name }) => name)).toEqual(["bash", "edit", "find", "grep", "ls", "read", "write"]);
  expect(repeatable.map(({ name }) => name)).toEqual(["find", "grep", "ls", "read"]);
});
