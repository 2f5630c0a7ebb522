import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../src/limits.ts";
import { globFilter } from "../src/search/glob.ts";
import { search } from "../src/search/search.ts";
import { activateTools } from "../src/tools/index.ts";
import { createFolder, LATIN1, start } from "./support.ts";

async function startSearch(files, limits) {
  const host = await start(activateTools, { files, limits, env: { PATH: process.env.PATH } });
  const run = (tool) => async (pattern, rest) => (await host.callTool(tool, { pattern, ...rest })).text;
  const grepText = run("grep");
  const grep = async (pattern, rest) => flat(await grepText(pattern, rest));
  return { ...host, grep, grepText, find: run("find") };
}

/** Each line with its path, and without the total, for the tests of what is found. */
function flat(output) {
  const [results, notes = ""] = output.split(/\n\n(?=\[.*\]$)/);
  const withPaths = (group) => {
    const [, path, lines] = /^(.+?)\n(\d+[:-].*)$/s.exec(group) ?? [];
    return path ? lines.replace(/^(\d+)([:-])/gm, (_, line, mark) => `${path}${mark}${line}${mark} `) : group;
  };
  const rest = notes.replace(/^\[[\d,]+ matching lines? in [\d,]+ files?\. ?/, "[");
  return results.split("\n\n").map(withPaths).join("\n") + (rest.length > 2 ? `\n\n${rest}` : "");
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

  test("a tracked file is found although a rule matches it", async () => {
    const host = await startSearch({
      ".gitignore": "*.log\ndist/\n",
      ...Object.fromEntries(
        ["a.log", "b.log", "c.ts", "dist/lib/kept.js", "dist/made.js", "gone.log"].map((name) => [name, "x"]),
      ),
    });
    const git = (...args) => execFileSync("git", args, { cwd: host.folder.root, stdio: "pipe" });
    git("init", "-q");
    git("add", "-f", "a.log", "dist/lib/kept.js", "gone.log");
    git("config", "core.fsmonitor", `touch ${host.folder.path("ran")}; false`);
    rmSync(host.folder.path("gone.log"));
    expect(await host.grep("x")).toBe("a.log:1: x\nc.ts:1: x\ndist/lib/kept.js:1: x");
    expect(await host.grep("x", { glob: "*.js" })).toBe("dist/lib/kept.js:1: x");
    expect(await host.find("*")).toBe(".gitignore\na.log\nc.ts\ndist/\ndist/lib/\ndist/lib/kept.js");
    expect(await host.find("*.log")).toBe("a.log");
    expect(host.folder.has("ran")).toBe(false);
  });

  test("they hold outside a repository, but not inside an ignored folder that is named", async () => {
    const host = await startSearch(files);
    expect(await host.find("*.md", { path: "docs" })).toBe("docs/open.md");
    expect(await host.grep("needle", { path: "build" })).toBe("build/x:1: needle");
    expect(await host.grep("needle", { path: "a.log" })).toBe("a.log:1: needle");
    host.folder.write("build/lib/build/z.log", "needle");
    expect(await host.grep("needle", { path: "build/lib" })).toBe("build/lib/build/z.log:1: needle");
  });

  test("a glob brings no ignored file back, and only Git's files count, from the repository's root down", async () => {
    const outer = {
      ".gitignore": "*.ts\n",
      "repo/.git/HEAD": "",
      "repo/.gitignore": "*.log\n[\n",
      "repo/.ignore": "*",
    };
    const host = await startSearch({ ...outer, "repo/a.ts": "x", "repo/a.log": "x" });
    expect(await host.grep("x", { path: "repo", glob: "a.*" })).toBe("repo/a.ts:1: x");
  });
});

describe("grep", () => {
  test("writes lines once each, as they are, under their file's name, and gives the total", async () => {
    const host = await startSearch({ a: "1\nhit\n3\n  hit\n5\n6\n7\nhit", "src/b": "\thit" });
    expect((await host.grepText("hit", { context: 1 })).split("\n")).toEqual([
      ...["a", "1-1", "2:hit", "3-3", "4:  hit", "5-5", "7-7", "8:hit", ""],
      ...["src/b", "1:\thit", "", "[4 matching lines in 2 files.]"],
    ]);
    expect(await host.grepText("hit", { limit: 4 })).not.toMatch(/the first/);
    expect(await host.grepText("hit", { limit: 2 })).toMatch(
      /4: {2}hit\n\n\[4 matching lines in 2 files. These are the first 2\./,
    );
  });

  test("gives only the files, or how many lines match in each", async () => {
    const host = await startSearch({ a: "hit\nhit", b: "miss", "src/c": "hit" });
    expect(await host.grepText("hit", { output: "files" })).toBe("a\nsrc/c\n\n[3 matching lines in 2 files.]");
    expect(await host.grepText("hit", { output: "count", limit: 1 })).toMatch(
      /^a:2\n\n\[3 matching lines in 2 files. These/,
    );
    expect(await host.grepText("hit", { output: "count", path: "src/c" })).toMatch(/^src\/c:1\n/);
  });

  test("names a file with a NUL only when it matches, wherever the NUL is", async () => {
    const filler = "filler\n".repeat(20_000);
    const host = await startSearch({ early: 'a = "\0"\nneedle', late: `${filler}\0\nneedle`, other: "\0" });
    expect(await host.grep("needle")).toMatch(/^late:20002: needle\n\n\[It matches in 1 file .*: early\. /);
    expect(await host.grep("absent")).toBe("No matches.");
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
    ["\\A42\\z", {}, 4],
    ["\\u00c9\\u{e7}(?=$)", {}, 5],
    ["\\ud83d\\ude00", {}, 6],
    ["[\\ud800-\\udbff][\\udc00-\\udfff]", {}, 6],
    ["\\uD83D[\\uDE00-\\uDE4F](?!x)", {}, 6],
    ["数[\\u0080-\\uffff]", {}, 6],
    ["[\\ud800-\\udfff]", {}, 6],
    ["\\bname\\b", {}, 6],
    ["\\bname\\b(?!x)", {}, 6],
    ["\\<List\\>", {}, 7],
    ["\\<List\\>(?!x)", {}, 7],
    ["List\\<T\\> =\\>", {}, 7],
    ["(?<=List.*\\s+)-", {}, 7],
    ["(?<dash>-)\\k<dash>\\1", {}, 7],
    ["---", { literal: true }, 7],
  ])("finds %s in a file with a byte order mark and CRLF", async (pattern, options, line) => {
    const lines = ["Top", "f(x.y)", '"q" {', "42", "Éç", "调用name函数😀", "List<T> => ---"];
    const host = await startSearch({ a: `\uFEFF${lines.join("\r\n")}\r\n` });
    expect(await host.grep(pattern, options)).toBe(`a:${line}: ${lines[line - 1]}`);
  });

  test("finds the lines that JavaScript would", async () => {
    const atoms = String.raw`a é 1 \s \w \W \d \D \S [^a] [^-b]* [\w-.] [^\W_] [[] [a&&] [+--] [^] \[ \/ { . ^ $ \b \B a*
      (?!\s) (?<!\W) (?![^a]) (?<=a\s*) (?<!1.+) (.)\1 |`;
    const unit = fc.constantFrom(...atoms.split(/\s+/));
    const text = fc.string({ unit: fc.constantFrom(..."ab é1[{-&/"), minLength: 1, maxLength: 5 });
    const lines = await fc.sample(text, { seed: 1, numRuns: 90 });
    const host = await startSearch({ crlf: lines.join("\r\n"), lf: lines.join("\n") });
    const property = fc.asyncProperty(fc.string({ unit, minLength: 1, maxLength: 3 }), async (source) => {
      // ripgrep also tries a pattern that needs no character between a CR and its LF.
      const path = new RegExp(source).test("") ? "lf" : "crlf";
      const found = (await host.grep(source, { path })).match(/(?<=^\w+:\d+: ).*/gm) ?? [];
      expect(found).toEqual(lines.filter((line) => new RegExp(source).test(line)));
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 60) });
  });

  test("filters by glob, and passes over binary files, pipes and loops of links", async () => {
    const host = await startSearch({ "a.ts": "x", "src/b.ts": "x", "src/c.js": "x", "d.ts": "x\0" });
    symlinkSync("..", host.folder.path("src/loop"));
    execFileSync("mkfifo", [host.folder.path("pipe.ts")]);
    expect(await host.grep("x", { glob: "*.ts" })).toMatch(
      /^a.ts:1: x\nsrc\/b.ts:1: x\n\n\[It matches in 1 file skipped/,
    );
    expect(await host.grep("x", { glob: "!*.ts" })).toBe("src/c.js:1: x");
    expect(await host.grep("x", { path: "d.ts" })).toMatch(/matches in 1 file skipped as binary, for a NUL byte: d.ts/);
  });

  test("reads UTF-16 by its byte order mark, and a file that is not UTF-8", async () => {
    const wide = Buffer.from("\uFEFFone\r\ncafé = 1\r\n", "utf16le");
    const host = await startSearch({
      be: Buffer.from(wide).swap16(),
      latin: LATIN1,
      le: wide,
      "odd\n-name": "cafe = 1",
    });
    expect(await host.grep("^caf. = 1$")).toBe(
      "be:2: café = 1\nlatin:1: caf\uFFFD = 1\nle:2: café = 1\nodd\n-name:1: cafe = 1",
    );
  });

  test("gives the first results in order of name, however many there are", async () => {
    const names = Array.from({ length: 2_100 }, (_, index) => `${index % 7}/${index}`);
    const host = await startSearch(Object.fromEntries(names.map((name) => [name, "a\nx\nb"])));
    expect(await host.grep("x", { limit: 1, context: 1 })).toMatch(
      /^0\/0-1- a\n0\/0:2: x\n0\/0-3- b\n\n\[Over 2,000 files match. These are the first 1\./,
    );
    expect(await host.find("*", { limit: 3 })).toMatch(/^0\/\n0\/0\n0\/1001\n\n\[There are more/);
    expect((await host.grep("x", { limit: 5_000 })).match(/^.+(?=:2)/gm)).toEqual(names.sort());
  });

  test("shows a long line around its match, at a column that read takes", async () => {
    const files = { min: `${"é".repeat(2_000_000)}needle${"b".repeat(500)}` };
    const host = await startSearch(files);
    const found = await host.grep("needle");
    expect(found).toMatch(/^min:1: \[from column 1999901\] …é{100}needleb+…$/);
    expect(await host.grep(".*absent.*")).toBe("No matches.");
    expect((await host.callTool("read", { path: "min", column: 1999901 })).text).toMatch(/^é{100}needle/);
  });

  test("explains a bad pattern and a missing folder", async () => {
    const host = await startSearch({});
    expect(await host.grep("f(")).toMatch(/missing closing parenthesis.*set literal/);
    expect(await host.grep("x", { path: "gone" })).toMatch(/gone does not exist/);
    expect(await host.grep("x")).toBe("No matches.");
  });

  test("a pattern that runs away ends at the deadline or on cancel, and other calls go on meanwhile", async () => {
    const files = { a: "b", b: `${"a".repeat(20)}!\n`.repeat(20_000) };
    const runaway = "^(?=a)(a+)+$|b";
    const hasty = await startSearch(files, { searchSeconds: 0.2 });
    expect(await hasty.grep(runaway)).toMatch(/Stopped after 0.2 s/);

    const patient = await startSearch(files);
    const cancel = new AbortController();
    const running = patient.callTool("grep", { pattern: runaway }, cancel.signal);
    expect(await patient.grep("b")).toMatch(/^a:1:/);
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

test("find lists links and folders that hold no file, unless they are ignored", async () => {
  const host = await startSearch({ ".gitignore": "gone*\n", "a/x": "", "b/gone.log": "" });
  for (const folder of ["a/empty/deeper", "a/empty/gone", "gone"])
    mkdirSync(host.folder.path(folder), { recursive: true });
  for (const link of ["link", "gone-link"]) symlinkSync("a", host.folder.path(link));
  expect(await host.find("*")).toBe(".gitignore\na/\na/empty/\na/empty/deeper/\na/x\nb/\nlink");
});

test("find by a name gives files, links and folders of that name, and none that is ignored", async () => {
  const names = ["b/é.x", "b/odd\nline.x", "gone.x", "gone-kept.x", "out/c.x", "a.y"];
  const files = { ".gitignore": "gone*\n!*kept*\nout/\n", ...Object.fromEntries(names.map((name) => [name, ""])) };
  const host = await startSearch(files);
  symlinkSync("b", host.folder.path("l.x"));
  expect(await host.find("*.x")).toBe("b/odd\nline.x\nb/é.x\ngone-kept.x\nl.x");
  expect(await host.find("**/?.x")).toBe("b/é.x\nl.x");
  expect(await host.find("*.x", { limit: 1 })).toMatch(/^b\/odd\nline.x\n\n\[There are more/);
  host.folder.write("d.x/e.x", "");
  expect(await host.find("?.x")).toBe("b/é.x\nd.x/\nd.x/e.x\nl.x");
});

test("on Windows a glob may be written as the other tools print a path", () => {
  const globs = ["src\\[id]\\c.ts", "src\\**\\*.ts", "c:\\Proj\\src\\*\\c.ts", "src/\\[id\\]/*", "!lib\\**"];
  const filters = globs.map((glob) => globFilter(glob, "C:\\Proj", true));
  expect(filters.map((matches) => [matches("src/[id]/c.ts"), matches("lib/c.ts")])).toEqual(
    globs.map(() => [true, false]),
  );
});

test("a path that may not be shown is in no result, and does not count towards the limit", async () => {
  const folder = createFolder({ a: "x", b: "x" });
  const pi = { cwd: folder.root, env: () => undefined };
  const query = {
    root: folder.root,
    limit: 1,
    filter: { mayShow: (path) => path !== folder.path("a"), note: () => "" },
  };
  const run = async (text) =>
    (await search(pi, DEFAULT_LIMITS, { ...query, text }, new AbortController().signal)).content[0].text;
  expect([await run(), await run({ pattern: "x", context: 0 })]).toEqual([
    "b",
    "b\n1:x\n\n[1 matching line in 1 file.]",
  ]);
});
