import { describe, expect, test, vi } from "vitest";
import { discover } from "../src/discovery/discovery.ts";
import { reachableFiles } from "../src/extensions/reachable-files.ts";
import { serverNotices } from "../src/extensions/server-notices.ts";
import { scratch } from "./helpers.ts";

const extension = (folder: string, name: string, pi = {}) => ({
  [`${folder}/package.json`]: { name, pi: { extensions: ["./index.js"], ...pi } },
  [`${folder}/index.js`]: "",
});
const found = (s, options) =>
  discover({ home: s.path("home"), ...options }, { extensionPaths: [] }, []).map(({ name, problem }) =>
    problem ? `${name}!` : name,
  );

describe("discovery", () => {
  const installed = (root: string) => ({
    [`${root}/node_modules/@pi-host/cli/package.json`]: {},
    ...extension(`${root}/node_modules/pi-mcp`, "pi-mcp", { order: "last" }),
    ...extension(`${root}/node_modules/direct`, "direct"),
    ...extension(`${root}/node_modules/indirect`, "indirect"),
  });

  test("follows the load order, and takes only direct dependencies", () => {
    const s = scratch({
      ...installed("app"),
      "app/package.json": { dependencies: { "@pi-host/cli": "", "pi-mcp": "" }, devDependencies: { direct: "" } },
      "home/extensions/b.ts": "",
      "home/extensions/a/index.js": "",
      "home/extensions/b.test.ts": "",
      "home/extensions/broken/package.json": '{ "pi": { "Permissions": [] } }',
      "named.mjs": "",
    });
    const options = {
      hostPackageDir: s.path("app/node_modules/@pi-host/cli"),
      extensionPaths: [s.path("named.mjs"), s.path("gone")],
    };
    expect(found(s, options)).toEqual(["direct", "a", "b", "broken!", "named", "gone!", "pi-mcp"]);
    expect(found(s, { ...options, noExtensions: true })).toEqual(["named", "gone!"]);
  });

  test("takes only our own packages beside a global install", () => {
    const s = scratch(installed("lib"));
    expect(found(s, { hostPackageDir: s.path("lib/node_modules/@pi-host/cli") })).toEqual(["pi-mcp"]);
  });

  test("expands the folders and globs of a manifest", () => {
    const s = scratch({
      "p/package.json": { pi: { extensions: ["./dir", "src/*.ts", "!src/off.ts"] } },
      ...Object.fromEntries(["dir/a.ts", "dir/b/index.ts", "src/on.ts", "src/off.ts"].map((file) => [`p/${file}`, ""])),
    });
    const [{ entries }] = discover({ home: s.path("home"), extensionPaths: [s.path("p")] }, { extensionPaths: [] }, []);
    expect(entries).toEqual(["p/dir/a.ts", "p/dir/b/index.ts", "p/src/on.ts"].map(s.path));
  });
});

describe("trust", () => {
  const project = {
    "project/.pi/extensions/hello.mjs":
      'import { word } from "../../lib/word.mjs"; export const activate = (pi) => pi.notify(word);',
    "project/lib/word.mjs": 'export const word = "ran";',
  };
  async function start(s, answer) {
    const requestTrust = vi.fn(answer);
    const { harness, notices } = await s.open({ client: { requestTrust } });
    expect(requestTrust).not.toHaveBeenCalled();
    await harness.start();
    return { asked: requestTrust.mock.calls.map(([{ message }]) => message), notices };
  }

  test("is remembered until the code, or what it imports, changes", async () => {
    const s = scratch(project);
    const question = [expect.stringContaining(".pi/extensions/hello.mjs")];
    expect(await start(s, async () => false)).toEqual({ asked: question, notices: [] });
    expect(await start(s, async () => true)).toEqual({ asked: question, notices: ["ran"] });
    expect(await start(s, async () => false)).toEqual({ asked: [], notices: ["ran"] });
    s.write("project/lib/word.mjs", 'export const word = "changed";');
    expect(await start(s, async () => false)).toEqual({ asked: question, notices: [] });
  });

  test.each([
    ["a file that shadows the imported one", "../../lib/word", "lib/word.js"],
    ["a folder's index", "../../lib", "lib/index.mjs"],
    ["the target of a subpath import", "#lib/word", "lib/word.mjs"],
  ])("ends with a change to %s", async (_, specifier, file) => {
    const s = scratch({
      "project/.pi/extensions/e.ts": `export const activate = () => {}; export const later = () => import("${specifier}");`,
      "project/package.json": { imports: { "#lib/*": { default: "./lib/*.mjs" } } },
      ...Object.fromEntries(["word.ts", "word.mjs", "index.mjs"].map((name) => [`project/lib/${name}`, ""])),
    });
    await start(s, async () => true);
    expect((await start(s, async () => false)).asked).toEqual([]);
    s.write(`project/${file}`, "// new");
    expect((await start(s, async () => false)).asked).toHaveLength(1);
  });

  test.each([
    ['import(/* note */ "../lib/b.js")', true],
    ['import {\n  a, // it\'s "a"\n} from // note\n  "../lib/b.js"', true],
    ['export * from /* note */ "../lib/b.js"', true],
    ["const quote = /[\"'`]/; require(// note\n`../lib/b`)", true],
    ['import(("\\x2e./lib/%62.js?fresh"))', true],
    ['const load = createRequire(import.meta.url); load("../lib/b")', true],
    ['new Worker(new URL("../lib/b.js", import.meta.url))', true],
    ['const text = `${(await import("../lib/b.js")).text}`', true],
    ['// import "../lib/b.js"', false],
    ['name.split("."); readFileSync("../lib/state.json")', false],
  ])("%j reaches b.js: %s", (code, isReached) => {
    const s = scratch({ "e/e.ts": code, "e/index.ts": "", "lib/b.js": "", "lib/state.json": "{}" });
    expect(reachableFiles([s.path("e/e.ts")]).slice(1)).toEqual(isReached ? [s.path("lib/b.js")] : []);
  });

  test("does not cover files that change while the question is open", async () => {
    const s = scratch(project);
    const { notices } = await start(s, async () => !!s.write("project/.pi/extensions/more.mjs", ""));
    expect(notices).toEqual([expect.stringContaining("changed while you were asked")]);
  });
});

test.each([
  ['{ "pi": { "required": true "extensions": [] } }', true],
  ['{ "pi": { "required": true, "order": "first" } }', true],
  ['{ "pi": { "required": false, "order": "first" } }', false],
])("the broken manifest %s blocks tools: %s", async (manifest, blocks) => {
  const { call } = await scratch({ "home/extensions/policy/package.json": manifest }).open();
  expect((await call("ls")).includes("required extension policy")).toBe(blocks);
});

test("the unclaimed notice reads correctly for one server and for many", () => {
  const notice = (unclaimed, companion) => serverNotices({ claimed: ["taken"], unclaimed, skipped: [] }, companion);
  expect(notice([], "loaded")).toEqual([]);
  expect(notice(["db"], "loaded")).toEqual(['The MCP server "db" is not connected: no extension took it.']);
  expect(notice([..."abcdefg", "h".repeat(99), "i", "j"], "missing")[0]).toMatch(
    /^The MCP servers "a", .*"h{59}…" and 2 more are not connected: .*pi-mcp.*beside pi-host to use them\.$/,
  );
});
