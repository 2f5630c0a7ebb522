import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LineMatcher } from "../src/search/line-matcher.ts";
import { activateTools } from "../src/tools/index.ts";
import { start } from "./support.ts";

async function startSearch(files, limits) {
  const host = await start(activateTools, { files, limits });
  const run = (tool) => async (pattern, rest) => (await host.callTool(tool, { pattern, ...rest })).text;
  return { ...host, grep: run("grep"), find: run("find") };
}

describe("ignore rules", () => {
  const contents = `a.log keep.log top.txt sub/top.txt build/x sub/build/x sub/build/y.log sub/b.tmp sub/c.log b.tmp
    docs/a/b/secret.md docs/open.md .github/ci.yml private global.swp [id]/build/x only/a.ts only/a.js only/d/b.ts`;
  const files = {
    ...Object.fromEntries(contents.split(/\s+/).map((name) => [name, "needle\n"])),
    ".gitignore": "\uFEFF*.log\r\n# comment\r\n!keep.log\r\n/top.txt\r\nbuild/\r\ndocs/**/secret.md  \r\nuser\r\n",
    "sub/.gitignore": "!build/\n*.tmp\n!c.log\n",
    "[id]/.gitignore": "!build\n",
    "only/.gitignore": "*\n!*/\n!*.ts\n",
    "user/.config/git/ignore": "*.swp\n",
  };

  test("find and grep see the files that Git sees, from the root and from below it", async () => {
    const host = await startSearch(files);
    const env = { PATH: process.env.PATH, HOME: host.folder.path("user") };
    const git = (...args) => execFileSync("git", args, { cwd: host.folder.root, env, stdio: "pipe" }).toString();
    git("init", "-q");
    host.folder.write(".git/info/exclude", "private\n");
    for (const path of [".", "sub", "sub/build"]) {
      const expected = git("ls-files", "--others", "--exclude-standard", path).trim().split("\n").sort();
      const found = (await host.find("*", { path })).split("\n").filter((each) => !each.endsWith("/"));
      expect(found.sort()).toEqual(expected);
      expect((await host.grep("needle", { path })).match(/^[^:]+(?=:1)/gm).sort()).toEqual(
        expected.filter((name) => !name.endsWith(".gitignore")),
      );
    }
  });

  test("they hold outside a repository, but not inside an ignored folder that is named", async () => {
    const host = await startSearch(files);
    expect(await host.find("*.md", { path: "docs" })).toBe("docs/open.md");
    expect(await host.grep("needle", { path: "build" })).toBe("build/x:1: needle");
    expect(await host.grep("needle", { path: "a.log" })).toBe("a.log:1: needle");
  });
});

describe("grep", () => {
  test("writes matches and context once each", async () => {
    const host = await startSearch({ a: "1\nhit\n3\nhit\n5\n6\n7\nhit" });
    expect((await host.grep("hit", { context: 1 })).split("\n")).toEqual([
      ...["a-1- 1", "a:2: hit", "a-3- 3", "a:4: hit", "a-5- 5"],
      ...["a-7- 7", "a:8: hit"],
    ]);
    expect(await host.grep("hit", { limit: 3 })).not.toMatch(/more results/);
    expect(await host.grep("hit", { limit: 2 })).toMatch(/a:4: hit\n\n\[There are more results/);
  });

  test.each([
    ["^Top$", {}, 1],
    ["top", { ignoreCase: true }, 1],
    ["(?i)TOP", {}, 1],
    ["f(x.y)", { literal: true }, 2],
    ['\\"q\\" {', {}, 3],
    ["^[[:digit:]]+$", {}, 4],
    ["^\\p{Lu}ç", {}, 5],
    ["42(?!\\s)", {}, 4],
  ])("finds %s in a file with a byte order mark and CRLF", async (pattern, options, line) => {
    const lines = ["Top", "f(x.y)", '"q" {', "42", "Éç"];
    const host = await startSearch({ a: `\uFEFF${lines.join("\r\n")}\r\n` });
    expect(await host.grep(pattern, options)).toBe(`a:${line}: ${lines[line - 1]}`);
  });

  test("its pass over the whole text never hides a line that matches", async () => {
    const atoms = String.raw`a b \s \W \D \S [^a] [^-b]* [\s\S] \\s \[ . ^ $ \b (?!\s) (?<!\W) (?![^a]) (?!\n) \s* |`;
    const patterns = fc.string({ unit: fc.constantFrom(...atoms.split(" ")), minLength: 1, maxLength: 4 });
    const lines = fc.array(fc.string({ unit: fc.constantFrom(..."ab [\\s"), maxLength: 4 }));
    const property = fc.property(patterns, lines, fc.constantFrom("\n", "\r\n"), (source, texts, ending) => {
      const pattern = new RegExp(source);
      const { count } = new LineMatcher(pattern, 0, 80).search("a", texts.map((each) => each + ending).join(""), 99);
      expect(count).toBe(texts.filter((each) => pattern.test(each)).length);
    });
    await fc.assert(property, { seed: 1, numRuns: 2_000 });
  });

  test("filters by glob, and passes over binary files, pipes and loops of links", async () => {
    const host = await startSearch({ "a.ts": "x", "src/b.ts": "x", "src/c.js": "x", "d.ts": "x\0" });
    symlinkSync("..", host.folder.path("src/loop"));
    execFileSync("mkfifo", [host.folder.path("pipe.ts")]);
    expect(await host.grep("x", { glob: "*.ts" })).toBe("a.ts:1: x\nsrc/b.ts:1: x");
    expect(await host.grep("x", { glob: "!*.ts" })).toBe("src/c.js:1: x");
    expect(await host.grep("x", { path: "d.ts" })).toMatch(/could not be searched: d.ts \(binary\)/);
  });

  test("shows a long line around its match, at a column that read takes", async () => {
    const files = { min: `${"a".repeat(2_000_000)}needle${"b".repeat(500)}`, over: "c".repeat(3_100_000) };
    const host = await startSearch(files, { searchedFileBytes: 3_000_000 });
    const found = await host.grep("needle");
    expect(found).toMatch(/^min:1: \[from column 1999901\] …a{100}needleb+…\n\n.*over \(over 3.0 MB\)/);
    expect((await host.callTool("read", { path: "min", column: 1999901 })).text).toMatch(/^a{100}needle/);
  });

  test("explains a bad pattern and a missing folder", async () => {
    const host = await startSearch({});
    expect(await host.grep("f(")).toMatch(/Unterminated group.*set literal/);
    expect(await host.grep("x", { path: "gone" })).toMatch(/gone does not exist/);
    expect(await host.grep("x")).toBe("No matches.");
  });

  test("a pattern that runs away ends at the deadline or on cancel, and other calls go on meanwhile", async () => {
    const files = { a: `${"a".repeat(80)}!` };
    const hasty = await startSearch(files, { searchSeconds: 0.2 });
    expect(await hasty.grep("^(a+)+$")).toMatch(/Stopped after 0.2 s/);

    const patient = await startSearch(files);
    const cancel = new AbortController();
    const running = patient.callTool("grep", { pattern: "^(a+)+$" }, cancel.signal);
    expect(await patient.grep("!")).toMatch(/^a:1:/);
    cancel.abort();
    expect((await running).text).toMatch(/Cancelled while running/);
  });
});

test("find matches names at any depth, and paths from its folder on", async () => {
  const host = await startSearch({ "a.ts": "", "src/b.ts": "", "src/lib/.c.tsx": "", lib: "" });
  expect(await host.find("*.{ts,tsx}")).toBe("a.ts\nsrc/b.ts\nsrc/lib/.c.tsx");
  expect(await host.find("./src/*.ts")).toBe("src/b.ts");
  expect(await host.find("lib/*", { path: "src" })).toBe("src/lib/.c.tsx");
  expect(await host.find("lib/")).toBe("src/lib/");
  expect(await host.find(host.folder.path("**/b.ts"))).toBe("src/b.ts");
  expect(await host.find("*.ts", { limit: 1 })).toMatch(/^a.ts\n\n\[There are more/);
  expect(host.toolCalls[2].card).toMatchObject({ kind: "search", title: 'Find "lib/*" in src' });
});
