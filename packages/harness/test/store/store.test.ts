import { existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ExtensionStore } from "../../src/store/index.ts";
import { AGENT, setUp, USER } from "./support.ts";

const UNSANDBOXED = { pi: { permissions: undefined } };

test("an extension that asks for nothing is active at once, from a copy", async () => {
  const { store, folder, home } = setUp();
  expect(store.list()).toEqual([]);
  const empty = store.revision();
  expect(existsSync(home)).toBe(false);

  const source = folder({}, { ".git/HEAD": "", "node_modules/x/index.js": "", "lib/a.ts": "" });
  const { status, active } = await store.install(source, AGENT);
  expect([status, active.version, active.permissions]).toEqual(["active", "1.0.0", []]);
  expect(readdirSync(active.dir).sort()).toEqual(["index.ts", "lib", "package.json"]);
  expect(new ExtensionStore(home).list()).toEqual([{ name: "notes", active }]);
  expect(statSync(join(home, "store/index.json")).mode & 0o777).toBe(0o600);

  const first = store.revision();
  writeFileSync(join(source, "index.ts"), "// changed");
  await store.verify(active);
  expect(store.revision()).toBe(first);
  expect((await store.install(source, AGENT)).status).toBe("active");
  expect(new Set([empty, first, store.revision()]).size).toBe(3);
});

test.each([
  ["permissions", { pi: { permissions: ["exec:git"] } }, /^exec:git: .*full access/],
  ["required", { pi: { required: true } }, /^required: every tool call is blocked/],
  ["skills", { pi: { skills: ["./skills"] } }, /^skills and prompts/],
  ["prompts", { pi: { prompts: ["./prompts"] } }, /^skills and prompts/],
  ["no sandbox", UNSANDBOXED, /^no sandbox: it has full access/],
])("%s waits for approval, and so does whatever would replace it", async (_, options, line) => {
  const { store, folder } = setUp();
  const { active: old } = await store.install(folder(), AGENT);
  const source = folder(options);
  const { status, active, pending } = await store.install(source);
  expect([status, active, pending.asks]).toEqual(["pending", old, [expect.stringMatching(line)]]);

  await store.approve("notes", pending.hash);
  await store.approve("notes", pending.hash);
  expect(store.list()).toEqual([{ name: "notes", active: pending }]);
  expect((await store.install(source)).status).toBe("active");
  expect(await store.install(folder({ code: "// harmless" }), AGENT)).toMatchObject({
    status: "pending",
    active: { hash: pending.hash },
    pending: { asks: [expect.stringMatching(/^it replaces the (approved version of|unsandboxed) notes/)] },
  });
  await store.approve("notes", store.list()[0].pending.hash);
  expect((await store.install(folder({ code: "// still harmless" }), AGENT)).status).toBe("active");
});

test("the user's own install waits for nothing", async () => {
  const { store, folder } = setUp();
  await store.install(folder({ pi: { permissions: ["tools"] } }), AGENT);
  const result = await store.install(folder(UNSANDBOXED), USER);
  expect([result.status, result.pending, result.active.permissions]).toEqual(["active", undefined, undefined]);
  expect((await store.install(folder(), AGENT)).status).toBe("pending");
});

test("an approval is tied to the list and the code that were shown", async () => {
  const { store, folder } = setUp();
  const install = async (permissions, code) =>
    (await store.install(folder({ pi: { permissions }, code }), AGENT)).pending;
  const shown = await install(["fs.read"], "// a");
  for (const [permissions, code] of [
    [["fs.read", "fs.write"], "// a"],
    [["fs.read"], "// b"],
  ]) {
    await install(permissions, code);
    await expect(store.approve("notes", shown.hash)).rejects.toMatchObject({ code: "stale_approval" });
  }
  const { pending } = store.list()[0];
  writeFileSync(join(pending.dir, "index.ts"), "// c");
  await expect(store.approve("notes", pending.hash)).rejects.toMatchObject({ code: "copy_changed" });
  expect(store.list()[0].active).toBeUndefined();
});

test("a changed copy fails its check until it is installed again", async () => {
  const { store, folder } = setUp();
  const source = folder();
  const { active } = await store.install(source, AGENT);
  writeFileSync(join(active.dir, "extra.ts"), "");
  await expect(store.verify(active)).rejects.toThrow("have changed since they were installed");
  await store.install(source, AGENT);
  await store.verify(active);
});

test("another extension's name, settings and data are not to be had without asking", async () => {
  const { store, folder, write } = setUp();
  write("home/settings.json", '{ "extensions": { "deploy": { "token": "t" } } }');
  write("home/data/vault/keys.json", "{}");
  const policy = write("home/extensions/policy.ts", "");
  for (const name of ["deploy", "vault", "pi-mcp"]) {
    const { pending } = await store.install(folder({ name }), AGENT);
    expect(pending.asks).toEqual([expect.stringContaining(`settings and data kept under the name ${name}`)]);
  }
  await expect(store.install(folder({ name: "policy" }), AGENT)).rejects.toThrow(
    `the extension at ${policy} has the name`,
  );
  await expect(store.install(folder({ name: "builtin-tools" }), AGENT)).rejects.toThrow("belong to the built-in");
});

test.each([
  [UNSANDBOXED, /only a sandboxed extension can be installed this way/],
  [{ pi: { permissions: ["root"] } }, /Unknown permission "root"/],
  [{ pi: { permissions: undefined, Permissions: [] } }, /write this key as "permissions"/],
  [{ pi: { settings: "mcp" } }, /cannot have a "settings" key/],
  [{ pi: { extensions: ["../other.ts"] } }, /outside the package/],
  [{ pi: { skills: ["/etc"] } }, /outside the package/],
  [{ pi: { extensions: ["./dist/index.js"] } }, /does not exist/],
  [{ pi: { extensions: [] } }, /names no file/],
  [{ name: "../notes" }, /name: use lower-case/],
  [{ name: undefined }, /needs a name/],
  [{ dependencies: { zod: "4", "left-pad": "1" } }, /bundle left-pad/],
])("a refused install leaves the old version and nothing else: %j", async (options, cause) => {
  const { store, folder, home } = setUp();
  await store.install(folder(), AGENT);
  const state = () => [store.list(), store.revision(), readdirSync(join(home, "store"))];
  const before = state();
  const refused = await store.install(folder(options), AGENT).catch((error) => error);
  expect(refused).toMatchObject({ code: "install_refused", message: expect.stringMatching(cause) });
  expect(state()).toEqual(before);
});

test("so do a failed check and a cancel", async () => {
  const { store, folder } = setUp();
  const { active } = await store.install(folder(), AGENT);
  const next = folder({ code: "// next" });
  const check = ({ dir }) => Promise.reject(new Error(readFileSync(join(dir, "index.ts"), "utf8")));
  await expect(store.install(next, { check })).rejects.toThrow(`Cannot install ${next}: // next`);
  const cancel = new AbortController();
  await expect(store.install(next, { signal: cancel.signal, check: () => cancel.abort() })).rejects.toThrow(/aborted/);
  expect(store.list()).toEqual([{ name: "notes", active }]);
});

test("a replaced copy outlasts one change; remove leaves none", async () => {
  const { store, folder, home, write } = setUp();
  const dirs = [];
  for (const code of ["// 1", "// 2", "// 3"]) dirs.push((await store.install(folder({ code }), AGENT)).active.dir);
  expect(dirs.map(existsSync)).toEqual([false, true, true]);

  write("home/store/scratch-killed/a", "");
  utimesSync(join(home, "store/scratch-killed"), 0, 0);
  await expect(store.remove("note")).rejects.toThrow("No extension named note is installed. Installed: notes");
  await store.remove("notes");
  expect([store.list(), readdirSync(join(home, "store"))]).toEqual([[], ["index.json"]]);
});

test("installs at the same time all arrive", async () => {
  const { store, folder, home } = setUp();
  const names = ["a", "b", "c", "d", "e"];
  await Promise.all(names.map((name) => new ExtensionStore(home).install(folder({ name }), AGENT)));
  expect(
    store
      .list()
      .map(({ name }) => name)
      .sort(),
  ).toEqual(names);
  await Promise.all(store.list().map(({ active }) => store.verify(active)));
});

test("reads format 3", () => {
  const { store, write } = setUp();
  write("home/store/index.json", readFileSync(join(import.meta.dirname, "fixtures/index-v3.json")));
  const source = { spec: "git+https://example.com/acme/notes.git#v1", commit: "2".repeat(40) };
  expect(store.get("@acme/notes").active.source).toEqual(source);
});

test("reads format 2, and writes it as format 3", async () => {
  const { store, write } = setUp();
  const index = write("home/store/index.json", readFileSync(join(import.meta.dirname, "fixtures/index-v2.json")));
  const format = () => JSON.parse(readFileSync(index, "utf8")).version;
  expect(store.list()).toMatchObject([
    { name: "@acme/notes", disabled: true, active: { version: "1.0.0" } },
    { name: "guard", link: { path: "/work-in-progress/guard", required: true } },
  ]);
  await store.remove("guard");
  await store.setEnabled("@acme/notes", true);
  expect(format()).toBe(3);
  expect(store.list()).toMatchObject([{ name: "@acme/notes", active: { version: "1.0.0", hash: "1".repeat(64) } }]);
});

test("an agent's install neither replaces a link unasked nor enables what is disabled", async () => {
  const { store, folder } = setUp();
  const { link } = await store.link(folder());
  await store.setEnabled("notes", false);
  const { pending, ...waiting } = await store.install(folder({ version: "2.0.0" }), AGENT);
  expect(waiting).toMatchObject({ status: "pending", link: { path: link.path }, disabled: true });
  expect(pending.asks).toEqual([expect.stringContaining("replaces the linked notes")]);
  await store.approve("notes", pending.hash);
  expect(store.list()).toEqual([
    { name: "notes", disabled: true, active: expect.objectContaining({ version: "2.0.0" }) },
  ]);
});

test("reads format 1, and never overwrites an index that it cannot read", async () => {
  const { store, folder, home, write } = setUp();
  const sample = readFileSync(join(import.meta.dirname, "fixtures/index-v1.json"), "utf8");
  write("home/store/index.json", sample);
  expect(store.list()).toMatchObject([
    {
      name: "@acme/notes",
      active: { dir: join(home, "store", "1".repeat(32)) },
      pending: { permissions: ["fs.read"] },
    },
  ]);

  for (const [text, cause] of [
    [sample.replace('"version": 1', '"version": 4'), /needs a newer pi-host/],
    [sample.slice(0, 80), /index\.json:\d+:\d+/],
  ]) {
    const index = write("home/store/index.json", text);
    expect(() => store.list()).toThrow(cause);
    await expect(store.install(folder(), AGENT)).rejects.toThrow(cause);
    expect(readFileSync(index, "utf8")).toBe(text);
  }
});
