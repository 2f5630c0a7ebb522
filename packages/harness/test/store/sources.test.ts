import { once } from "node:events";
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { AGENT, packageFiles, setUp, tarball, USER } from "./support.ts";

test("a tarball gives the same copy as its folder", async () => {
  const { store, folder, write } = setUp();
  const packed = await store.install(write("notes.tgz", tarball(packageFiles())), AGENT);
  expect((await store.install(folder(), AGENT)).active.hash).toBe(packed.active.hash);
  const flat = Object.entries(packageFiles()).map(([path, text]) => ({ path: `./${path}`, text }));
  expect((await store.install(write("flat.tgz", tarball({}, flat)), AGENT)).active.hash).toBe(packed.active.hash);
});

test.each([
  [{ path: "package/../../../../escaped" }, /has "\.\." in its path/],
  [{ path: "package\\..\\escaped" }, /has "\.\." in its path/],
  [{ path: "/escaped" }, /has an absolute path/],
  [{ path: "C:\\escaped" }, /has an absolute path/],
  [{ path: "package/link", type: "SymbolicLink", linkpath: "index.ts" }, /package\/link is a link/],
  [{ path: "package/link", type: "Link", linkpath: "package/index.ts" }, /package\/link is a link/],
  [{ path: "package/pipe", type: "FIFO" }, /is not a plain file/],
  [{ path: "package/big", text: "x".repeat(2 ** 20) }, /larger than 1 MiB/],
])("an archive is refused whole for its entry $0.path", async (entry, cause) => {
  const { store, write, root } = setUp({ bytes: 2 ** 20 });
  await expect(store.install(write("bad.tgz", tarball(packageFiles(), [entry])), AGENT)).rejects.toThrow(cause);
  expect(readdirSync(root, { recursive: true }).sort()).toEqual(["bad.tgz", "home", "home/store"]);
});

test("what is no package is refused with the cause", async () => {
  const { store, folder, write, root } = setUp({ files: 5 });
  const linked = folder();
  symlinkSync(write("secret", ""), join(linked, "data.json"));
  const whole = tarball(packageFiles());
  for (const [spec, cause] of [
    [linked, "data.json is a link"],
    [folder({}, { a: "", b: "", c: "", d: "" }), "more than 5 files"],
    [folder({}, { "package.json": "{}" }), 'has no "pi"'],
    [folder({}, { "package.json": "{" }), "package.json:1:2"],
    [root, "it has no package.json"],
    [join(root, "absent"), "no such folder or tarball"],
    [write("index.ts", "export {}"), "not a folder or a whole tarball"],
    [write("empty.tgz", ""), "not a folder or a whole tarball"],
    [write("cut.tgz", whole.subarray(0, whole.length / 2)), "not a folder or a whole tarball"],
    ["notes", "give the absolute path"],
    ["./notes", "give the absolute path"],
  ]) {
    await expect(store.install(spec, AGENT), spec).rejects.toThrow(cause);
  }
  for (const spec of ["owner/repository", "--global", "absent.tgz"]) {
    await expect(store.install(spec, USER), spec).rejects.toThrow("no such folder or tarball");
  }
  const local = folder({ pi: { permissions: undefined }, dependencies: { helper: "file:../helper" } });
  await expect(store.install(local, USER)).rejects.toThrow("does not come from a registry");
});

test("an npm name is fetched with its dependencies by the real npm, and no script runs", async () => {
  const { store, root, write } = setUp();
  const marker = join(root, "script-ran");
  const scripts = Object.fromEntries(["preinstall", "postinstall", "prepare"].map((name) => [name, `touch ${marker}`]));
  const dependencies = { helper: "^1.0.0", "@pi-host/core": "*" };
  const packages = {
    notes: packageFiles({ scripts, dependencies, pi: { permissions: undefined } }),
    helper: packageFiles({ name: "helper", scripts, bin: { helper: "index.ts" } }),
  };
  const registry = createServer(({ url, headers }, response) => {
    const [, name, file] = url.split("/");
    if (!packages[name]) return response.writeHead(404).end("{}");
    if (file) return response.end(tarball(packages[name]));
    const version = {
      ...JSON.parse(packages[name]["package.json"]),
      dist: { tarball: `http://${headers.host}/${name}/1.tgz` },
    };
    response.end(JSON.stringify({ name, "dist-tags": { latest: "1.0.0" }, versions: { "1.0.0": version } }));
  }).listen(0, "127.0.0.1");
  await once(registry, "listening");
  onTestFinished(() => {
    registry.close().closeAllConnections();
    vi.unstubAllEnvs();
  });
  for (const name of Object.keys(process.env).filter((key) => /^npm_|_proxy$/i.test(key))) vi.stubEnv(name, undefined);
  vi.stubEnv("npm_config_userconfig", write("npmrc", ""));
  vi.stubEnv("npm_config_registry", `http://127.0.0.1:${registry.address().port}`);
  vi.stubEnv("npm_config_cache", join(root, "cache"));

  const { active } = await store.install("notes@^1", USER);
  expect(existsSync(join(active.dir, "node_modules/helper/index.ts"))).toBe(true);
  expect(existsSync(marker)).toBe(false);
  await store.verify(active);
  expect((await store.install("npm:notes", USER)).active.hash).toBe(active.hash);
  await expect(store.install("absent", USER)).rejects.toThrow(/npm failed: .*404/);

  vi.stubEnv("PATH", root);
  await expect(store.install("notes", USER)).rejects.toThrow("needs npm, which is not on PATH");
});
