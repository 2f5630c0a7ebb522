import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { serveRipgrep } from "../install/registry.ts";
import { REPOSITORY, Scratch } from "../support/index.ts";
import { get, needSandbox, startConfined, startServer } from "./support.ts";

beforeEach(needSandbox);

test("a command reaches a listed host and its own server, and no other host or socket", async (context) => {
  const [listed, other] = [await startServer(context), await startServer(context)];
  const { script, scratch, session } = await startConfined({
    settings: { confine: { domains: [listed.host] }, permissions: { allow: ["WebFetch"] } },
  });
  expect(await script(`${get(listed.host, "direct")}; ${get(listed.host, "proxy")}`)).toMatch(/served.*served\n$/s);
  expect(await script(get(other.host, "direct"))).toMatch(/refused.*The sandbox stopped perhaps.*localhost:PORT/s);
  expect(await script(get(other.host, "proxy"))).toContain(`[The sandbox stopped a connection to ${other.host} (not a`);
  expect(session.notices.at(-1)).toMatch(`${other.host} (not a listed host). The agent can ask`);
  expect(other.seen).toEqual([]);

  const own = `const server = require("http").createServer((_, response) => response.end("own")).listen(0, async () => {
    console.log(await (await fetch("http://127.0.0.1:" + server.address().port)).text(), process.env.NO_PROXY); process.exit() })`;
  expect(await script(`node -e '${own}'`)).toBe("own localhost,127.0.0.1,::1\n");

  let connections = 0;
  const socket = createServer((connection) => connection.end(`${++connections}`)).listen(scratch.path("../s.sock"));
  context.onTestFinished(() => socket.close());
  await once(socket, "listening");
  expect(await script("socat - UNIX-CONNECT:../s.sock")).toContain("The sandbox stopped the use of a Unix socket");
  expect(connections).toBe(0);
});

test("WebFetch rules open and close hosts, also for a job that outlives a reload", async (context) => {
  const { host, seen } = await startServer(context);
  const byName = host.replace("127.0.0.1", "localhost");
  const { script, call, scratch, session } = await startConfined({
    settings: {
      confine: { domains: ["localhost"] },
      permissions: { allow: ["WebFetch(domain:127.0.0.1)"], deny: ["WebFetch(domain:localhost)"] },
    },
  });
  const lines = `until [ -e go ]; do sleep 0.02; done; echo $NO_PROXY; ${get(host, "proxy")}; ${get(byName, "proxy")}`;
  expect(await script(`${lines}; touch ../out`, { background: true })).toMatch(/^Started job 1/);
  await session.prompt("/reload");
  scratch.write("go", "");
  const output = await call("job", { id: "1", action: "wait" });
  expect(output).toMatch(/^localhost,::1\n.*served/s);
  expect(output).toMatch(new RegExp(`The sandbox stopped a connection to ${byName}.*a write outside`));
  expect(seen).toHaveLength(1);
  expect((await session.prompt("/confine")).text).toMatch(
    /may write.*project.*may reach.*127\.0\.0\.1.*Except.*localhost/s,
  );
});

test("npm install from a listed registry, the tests and the type check run unasked", async ({ onTestFinished }) => {
  const shelf = new Scratch();
  const registry = await serveRipgrep(shelf.root);
  onTestFinished(() => {
    registry.close();
    return shelf.dispose();
  });
  const url = new URL(registry.flag.split("=")[1]);
  const tool = (path: string) => `node ${join(REPOSITORY, "node_modules", path)}`;
  const scripts = {
    test: `${tool("vitest/vitest.mjs")} run --globals && ${tool("typescript-native/bin/tsc")} --noEmit sum.ts`,
  };
  const { bash, scratch, session, questions, outside } = await startConfined({
    files: {
      "package.json": { private: true, type: "module", scripts },
      ".npmrc": `registry=${url}\naudit=false\nupdate-notifier=false\n`,
      "../user/.npmrc": "//registry.example/:_authToken=hunter2\n",
      ".env": "KEY=1\n",
      "sum.ts": "export const sum = (a: number, b: number): number => a + b;",
      "sum.test.js": 'import { sum } from "./sum.ts"; test("adds", () => expect(sum(1, 2)).toBe(3));',
    },
    settings: { confine: { domains: [url.host] } },
  });
  expect(await bash("npm install @vscode/ripgrep && npm test && echo passed")).toMatch(
    /added 2 packages.*1 passed.*passed\n$/s,
  );
  expect(outside("ls -A").split("\n")).toEqual(
    ".env .npmrc node_modules package-lock.json package.json sum.test.js sum.ts ".split(" "),
  );
  expect([questions(), session.notices, scratch.exists("../user/.npm")]).toEqual([[], [], false]);
});
