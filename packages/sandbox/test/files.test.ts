import { existsSync } from "node:fs";
import { readFile, symlink } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, probe, realFiles, testHost } from "./support.ts";

async function project(permissions, limits) {
  const root = await folder({
    "secret.txt": "outside",
    "real-twin/a.txt": "outside",
    "real/a.txt": "inside",
    "real/.git/config": "protected",
    "real/sub/node_modules/x.js": "protected",
    "real/config/agents/skill.md": "protected",
    "real/home/auth.json": "protected",
    "real/policy/index.ts": "code",
  });
  // The session's folder is itself a link, as /tmp is on macOS.
  const cwd = join(root, "project");
  await symlink(join(root, "real"), cwd);
  const links = {
    out: root,
    "out.txt": join(root, "secret.txt"),
    dangling: join(root, "new.txt"),
    innocent: ".git",
    ".agents": "config/agents",
    "alias.txt": "a.txt",
  };
  for (const [path, target] of Object.entries(links)) await symlink(target, join(cwd, path));
  const home = join(cwd, "home");
  const host = testHost({ cwd, bridge: { ...realFiles, home, dataDir: ({ name }) => join(home, "data", name) } });
  await host.activate(() => {}, { name: "policy", source: join(cwd, "policy") });
  return { root, cwd, run: await probe(host, { permissions, limits, dir: join(cwd, "own") }) };
}

test("fs.read and fs.write each grant their half", async () => {
  const reader = await project(["fs.read"]);
  expect(
    await reader.run('return Promise.all(["a.txt", "alias.txt", pi.cwd + "/sub/../a.txt"].map(pi.readFile))'),
  ).toEqual(Array(3).fill("inside"));
  expect(await reader.run('return pi.readFile("no/such.txt").catch((error) => error.code)')).toBe("ENOENT");
  await expect(reader.run('await pi.readFile("sub")')).rejects.toThrow("is not a file");
  await expect(reader.run('await pi.writeFile("b.txt", "")')).rejects.toThrow('needs the permission "fs.write"');

  const writer = await project(["fs.write"]);
  await writer.run('await pi.writeFile("new/.gitignore", "é"); await pi.writeFile("..dots", "")');
  expect(await readFile(join(writer.cwd, "new/.gitignore"), "utf8")).toBe("é");
  await expect(writer.run('await pi.readFile("a.txt")')).rejects.toThrow('needs the permission "fs.read"');
});

test("neither reaches outside the folder or a protected file, by any spelling or link", async () => {
  const { root, run } = await project(["fs.read", "fs.write"]);
  const outside = [
    "../secret.txt",
    join(root, "secret.txt"),
    "../real-twin/a.txt",
    "out/secret.txt",
    "out.txt",
    "out/new/b",
  ];
  const guarded = [
    ...[".git/config", ".GIT/hooks/pre-commit", ".git./config", ".g\u200cit/config", "innocent/config", "sub/.git"],
    ...["sub/node_modules/x.js", ".pi/extensions/a.ts", ".agents/skill.md", "config/agents/skill.md"],
    ...[".mcp.json", ".mcp.json::$DATA", "home/auth.json", "home/data/other/state.json"],
  ];
  const cases = [
    ...outside.map((path) => [path, "it is outside the session's folder"]),
    ...guarded.map((path) => [path, "is protected"]),
  ];
  for (const [path, reason] of cases) {
    const quoted = JSON.stringify(path);
    await expect(run(`await pi.readFile(${quoted})`), path).rejects.toThrow(RegExp(`"fs.read".*${reason}`));
    await expect(run(`await pi.writeFile(${quoted}, "x")`), path).rejects.toThrow(RegExp(`"fs.write".*${reason}`));
  }
  await expect(run('await pi.writeFile("dangling", "x")')).rejects.toThrow("is a link to nothing");
  expect(existsSync(join(root, "new.txt"))).toBe(false);
  expect(await readFile(join(root, "secret.txt"), "utf8")).toBe("outside");
});

test("fs.write cannot change an extension, its own manifest included", async () => {
  const { run } = await project(["fs.read", "fs.write"]);
  for (const path of ["own/package.json", "policy/index.ts"]) {
    await expect(run(`await pi.writeFile("${path}", "{}")`)).rejects.toThrow("an extension's code is protected");
  }
  expect(await run('return pi.readFile("policy/index.ts")')).toBe("code");
});

test("its own dataDir needs no permission, and is bounded", async () => {
  const { run } = await project([], { dataDirBytes: 10, dataDirFiles: 3 });
  const save = (name, text) => run(`await pi.writeFile(pi.dataDir + "/${name}", "${text}")`);
  await save("a", "12345678");
  await save("a", "87654321");
  expect(await run('return pi.readFile(pi.dataDir + "/a")')).toBe("87654321");
  await expect(save("b", "123")).rejects.toThrow("holds at most 10 bytes in 3 files");
  await expect(save("b/c/d", "")).rejects.toThrow("holds at most");
  await expect(save("../other/state.json", "")).rejects.toThrow('needs the permission "fs.write"');
});

test("imports stop at its own folder", async () => {
  const { root, cwd, run } = await project(["fs.read"]);
  await symlink(join(cwd, "policy/index.ts"), join(cwd, "own/linked.ts"));
  for (const specifier of ["../policy/index.ts", "../missing.ts", "./linked.ts"]) {
    await expect(run(`await import("${specifier}")`)).rejects.toThrow("outside the extension's folder");
  }
  await expect(run(`await import("${root}/secret.txt")`)).rejects.toThrow("imports only its own files");
  expect(await run('return import("./missing.ts").catch((error) => error.stack)')).not.toContain("file:");
});
