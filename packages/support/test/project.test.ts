import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { foldersUpToProject, mainCheckoutOf, projectOf, repositoryOf } from "../src/project.ts";

const root = realpathSync(mkdtempSync(join(tmpdir(), "project-")));
afterAll(() => rmSync(root, { recursive: true, force: true }));

function folder(path) {
  mkdirSync(join(root, path), { recursive: true });
  return join(root, path);
}
const env = { PATH: process.env.PATH, HOME: root };
const git = (...args) => execFileSync("git", args, { cwd: folder("repo"), env, stdio: "ignore" });
git("init");
git("-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "--allow-empty", "-m", "a");
git("worktree", "add", "trees/one");
const repo = folder("repo");

test("the project is the top of the repository or the worktree", () => {
  expect(foldersUpToProject(folder("repo/apps/web"))).toEqual([join(repo, "apps/web"), join(repo, "apps"), repo]);
  expect(projectOf(folder("repo/trees/one/src"))).toBe(join(repo, "trees/one"));
  expect(mainCheckoutOf(join(repo, "trees/one"))).toBe(repo);
  expect(mainCheckoutOf(repo)).toBeUndefined();
});

test("a .git that holds no repository does not count", () => {
  folder("plain/.git");
  expect(repositoryOf(folder("plain/a"))).toBeUndefined();
  expect(foldersUpToProject(folder("plain/a"))).toEqual([join(root, "plain/a")]);
  writeFileSync(join(folder("repo/stale"), ".git"), "gitdir: ../gone\n");
  expect(projectOf(folder("repo/stale"))).toBe(repo);
});

test("a link leads to its target's project, and a link to the top keeps its spelling", () => {
  symlinkSync(folder("repo/apps/web"), join(root, "web"), "junction");
  expect(foldersUpToProject(join(root, "web"))).toEqual([join(root, "web"), join(repo, "apps"), repo]);
  symlinkSync(repo, join(root, "alias"), "junction");
  expect(projectOf(join(root, "alias/apps"))).toBe(join(root, "alias"));
});
