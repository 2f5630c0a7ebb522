import { format, inspect } from "node:util";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createClientMcpServer } from "../src/client-servers/client-mcp-server.ts";
import { ExtensionHost } from "../src/index.ts";
import { stdio, testHost } from "./helpers.ts";

test.each([
  { name: "db", transport: "stdio", command: "TOKEN", args: ["TOKEN"], env: { KEY: "TOKEN" } },
  { name: "db", transport: "http", url: "https://example.test/TOKEN", headers: { Authorization: "TOKEN" } },
])("a $transport record is frozen, readable by field, and shows no secret", (definition) => {
  const server = createClientMcpServer(definition);
  const shown = [
    JSON.stringify([server]),
    `${server}`,
    format("%o", server),
    inspect({ ...server }),
    server.fingerprint,
  ];
  expect(shown.join()).not.toContain("TOKEN");
  expect(JSON.parse(shown[0])).toEqual([{ name: "db", transport: definition.transport }]);
  for (const [field, value] of Object.entries(definition)) expect(server[field]).toEqual(value);
  expect([server, server.env ?? server.headers].every(Object.isFrozen)).toBe(true);
});

test("the fingerprint covers every value and ignores the order of keys", () => {
  const print = (env, extra = {}) => createClientMcpServer({ ...stdio("db", env), ...extra }).fingerprint;
  expect(print({ A: "1", B: "2" })).toBe(print({ B: "2", A: "1" }));
  expect(new Set([print({ A: "1" }), print({ A: "2" }), print({ A: "1" }, { options: { cwd: "/x" } })]).size).toBe(3);
});

function namesFor(entries, limits = {}) {
  const host = new ExtensionHost({ sessionId: "s", cwd: "/", notify() {} }, { limits });
  host.setClientMcpServers(entries);
  return host.clientServers;
}

test("blank and repeated names are mended, and a bad entry keeps its position", () => {
  const entries = [
    stdio("a"),
    { name: "", reason: "no command" },
    stdio(" "),
    stdio("a"),
    stdio("a\n"),
    stdio("one too many"),
  ];
  expect(namesFor(entries, { clientServers: 4 })).toMatchObject({
    unclaimed: ["a", "server-3", "a-2", "a-3"],
    skipped: [{ name: "server-2" }, { name: "one too many", reason: expect.stringContaining("at most 4") }],
  });
});

test("names are always unique printable lines", async () => {
  const name = fc.oneof(
    fc.string({ unit: "binary", maxLength: 4 }),
    fc.constantFrom("a", "a-2", "", "server-2", "\u2028"),
  );
  const property = fc.property(fc.array(name), (names) => {
    const { unclaimed } = namesFor(names.map((each) => stdio(each)));
    expect(new Set(unclaimed).size).toBe(names.length);
    for (const each of unclaimed) expect(each).toMatch(/^[^\p{Cc}\u2028\u2029]+$/u);
  });
  await fc.assert(property, { seed: 20261225 });
});

test("the first claim wins, and one with an unknown name grants nothing", async () => {
  const t = testHost({ clientMcpServers: [stdio("a"), stdio("b")] });
  await t.activate((pi) => {
    expect(() => pi.claimClientMcpServers(["b", "c"])).toThrow(expect.objectContaining({ code: "unknown_server" }));
    expect(pi.claimClientMcpServers(["a", "a"])).toEqual(["a"]);
  });
  await t.activate((pi) => expect(pi.claimClientMcpServers(["a", "b"])).toEqual(["b"]));
  expect(() => t.host.setClientMcpServers([])).toThrow(expect.objectContaining({ code: "too_late" }));
});
