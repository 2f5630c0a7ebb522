import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { canonicalPath, fromShellPath, spelledAsOnDisk } from "../src/paths.ts";

test.each([
  ["/c/proj/a.ts", "C:/proj/a.ts"],
  ["/d", "D:/"],
  ["/c:/proj", "C:/proj"],
  ["/cygdrive/c/proj", "C:/proj"],
  ["/mnt/c/proj", "C:/proj"],
  ["/tmp/out.txt", `${tmpdir()}/out.txt`],
  ["/code/a.ts", "/code/a.ts"],
  ["c/proj", "c/proj"],
])("on Windows alone, the shell's %s is %s", (given, expected) => {
  expect([fromShellPath(given, true), fromShellPath(given, false)]).toEqual([expected, given]);
});

test("a drive has one letter case", () => {
  expect(spelledAsOnDisk("c:\\Gone")).toBe("C:\\Gone");
});

test("a path leads where a write would land: past a link to nothing, and up from a link's target", () => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "paths-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, "deep/inner"), { recursive: true });
  symlinkSync("deep/inner", join(root, "folder"));
  symlinkSync("folder/../new.txt", join(root, "dangling"));
  symlinkSync("loop", join(root, "loop"));
  const lands = (name) => canonicalPath(join(root, name)).slice(root.length + 1);
  expect(["dangling", "folder/a/b", "loop"].map(lands)).toEqual(["deep/new.txt", "deep/inner/a/b", "loop"]);
});
