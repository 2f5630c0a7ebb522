import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { replaceFile } from "../src/replace-file.ts";

function folderWith(name: string, content: string) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "replace-")));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  const path = (file = "") => join(root, "project", file);
  fs.mkdirSync(path());
  fs.writeFileSync(path(name), content);
  return { path, options: { home: join(root, "home") }, read: (file) => fs.readFileSync(path(file), "utf8") };
}

test("a file keeps its mode, its owner and its links, and nothing is left beside it", async () => {
  const { path, options, read } = folderWith("a", "old");
  if (process.getuid() === 0) fs.chownSync(path("a"), 1234, 1234);
  fs.chmodSync(path("a"), 0o751);
  fs.symlinkSync("a", path("soft"));
  const { mode, uid, gid } = fs.statSync(path("a"));
  await replaceFile(path("soft"), "through a link", options);
  expect([read("a"), fs.statSync(path("a"))]).toMatchObject(["through a link", { mode, uid, gid }]);

  fs.linkSync(path("a"), path("hard"));
  await replaceFile(path("a"), "short", options);
  expect([read("hard"), read("soft")]).toEqual(["short", "short"]);
  fs.symlinkSync("new/b", path("dangling"));
  await replaceFile(path("dangling"), "made", options);
  expect([read("new/b"), fs.readdirSync(path())]).toEqual(["made", ["a", "dangling", "hard", "new", "soft"]]);
});

test("content that fails halfway leaves the old file", async () => {
  const { path, options, read } = folderWith("a", "old");
  function* failing() {
    yield "half";
    throw Object.assign(new Error("no space"), { code: "ENOSPC" });
  }
  await expect(replaceFile(path("a"), failing(), options)).rejects.toThrow(
    `${path("a")} was not changed: the disk is full`,
  );
  expect([read("a"), fs.readdirSync(path())]).toEqual(["old", ["a"]]);
});

test("the next write clears up after a process that was killed in the middle of one", async () => {
  const { path, options, read } = folderWith("a", "old");
  const script = `import { replaceFile } from ${JSON.stringify(new URL("../src/replace-file.ts", import.meta.url))};
    function* dying() { yield "half"; process.kill(process.pid, "SIGKILL"); }
    await replaceFile(${JSON.stringify(path("a"))}, dying(), ${JSON.stringify(options)});`;
  expect(spawnSync(process.execPath, ["--input-type=module", "-e", script]).signal).toBe("SIGKILL");
  expect([read("a"), fs.readdirSync(path()).length]).toEqual(["old", 2]);
  await replaceFile(path("a"), "new", options);
  expect([read("a"), fs.readdirSync(path()), fs.readdirSync(join(options.home, "locks"))]).toEqual(["new", ["a"], []]);
});

/** Node has no call for an ACL, and Python's standard library has. */
function aclOf(path: string, set?: { name: string; hex: string }): string {
  const script = `import os, sys
if len(sys.argv) > 2: os.setxattr(sys.argv[1], sys.argv[2], bytes.fromhex(sys.argv[3]))
print([(name, os.getxattr(sys.argv[1], name).hex()) for name in os.listxattr(sys.argv[1]) if "acl" in name])`;
  return execFileSync("python3", ["-c", script, path, ...(set ? [set.name, set.hex] : [])], { encoding: "utf8" });
}

const canSetAcl = process.platform === "linux" && spawnSync("python3", ["-V"]).status === 0;

test.runIf(canSetAcl)("a file keeps its ACL, and does not gain its folder's", async () => {
  const { path, options, read } = folderWith("a", "old");
  fs.writeFileSync(path("b"), "old");
  // user::rw- user:1234:rw- group::--- mask::rw- other::---
  const hex = "02000000 01000600ffffffff 02000600d2040000 04000000ffffffff 10000600ffffffff 20000000ffffffff";
  const before = aclOf(path("a"), { name: "system.posix_acl_access", hex });
  await replaceFile(path("a"), "new", options);
  aclOf(path(), { name: "system.posix_acl_default", hex });
  await replaceFile(path("b"), "new", options);
  expect(before).toContain("d2040000");
  expect([read("a"), aclOf(path("a")), read("b"), aclOf(path("b"))]).toEqual(["new", before, "new", "[]\n"]);
  expect(fs.readdirSync(path())).toEqual(["a", "b"]);
});
