import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { choose, startSession } from "../support/index.ts";

/** npm's manual comes with Node. */
const NPM_MANUAL = join(dirname(process.execPath), "../lib/node_modules/npm/docs/output");
const settings = { mode: "allow-all" };

async function serve(handle) {
  const seen: string[] = [];
  const server = createServer((request, response) => {
    seen.push(request.url);
    handle(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as { port: number };
  return { server, seen, port, url: `http://127.0.0.1:${port}` };
}

async function start(options) {
  const started = await startSession(options);
  async function fetchPage(url, more = {}) {
    started.model.reply({ calls: [{ name: "web_fetch", args: { url, ...more } }] }, "done");
    await started.session.prompt("go");
    return started.model.lastRequest.toolResults.at(-1);
  }
  return { ...started, fetchPage };
}

test("a real manual comes as Markdown, in parts that fit together", async () => {
  const { url, seen } = await serve((request, response) =>
    response.setHeader("content-type", "text/html").end(readFileSync(join(NPM_MANUAL, request.url))),
  );
  const { fetchPage } = await start({ settings });
  const page = `${url}/configuring-npm/package-json.html`;
  const parts = [];
  for (let offset = 0; offset >= 0; ) {
    const [text, next] = (await fetchPage(`${page}#name`, { offset })).split(/\n\[Characters .* offset=(\d+)\.\]$/);
    expect(parts.join("").length).toBe(offset);
    parts.push(text);
    offset = Number(next ?? -1);
  }
  const whole = parts.join("");
  expect([parts.length > 1, seen.length]).toEqual([true, 1]);
  expect(whole).toMatch(/^#+ bin$.*```json\n\{\n {2}"bin"/ms);
  expect(whole).toContain(`](${url}/using-npm/scope.html)`);
  expect(whole).not.toMatch(/<(?:div|style|script|svg)|font-family/);
});

test("it keeps a page's main content and its encoding, and says why it gives nothing", async () => {
  const html =
    '<meta charset="iso-8859-1"><nav>Menu</nav><p>Banner</p><div role="main"><dl><dt>caf\xe9<dd>A drink</dl></div>';
  const { url } = await serve((request, response) => {
    const send = (type, body, status = 200) => response.writeHead(status, { "content-type": type }).end(body);
    if (request.url === "/main") send("text/html", Buffer.from(html, "latin1"));
    else if (request.url === "/json") send("application/json", '{"a":"<b>"}');
    else if (request.url === "/loose") send("text/html", "Notice: a warning<html><body><p>The page</p></body></html>");
    else if (request.url === "/accent")
      response.writeHead(302, { location: Buffer.from("/é").toString("latin1") }).end();
    else if (request.url === "/%C3%A9") send("text/plain", "Found");
    else if (request.url === "/zip") send("application/zip", "PK\0\0");
    else if (request.url === "/huge") send("text/plain", "x".repeat(10_000_001));
    else if (request.url === "/loop") response.writeHead(302, { location: "/loop" }).end();
    else if (request.url === "/file") response.writeHead(302, { location: "file:///none" }).end();
    else send("text/plain", "No such page", 404);
  });
  const { fetchPage } = await start({ settings });
  expect(await fetchPage(`${url}/main`)).toBe("café\n\nA drink");
  expect(await fetchPage(`${url}/json`)).toBe('{"a":"<b>"}');
  expect(await fetchPage(`${url}/loose`)).toContain("The page");
  expect(await fetchPage(`${url}/accent`)).toBe("Found");
  expect(await fetchPage(`${url}/zip`)).toMatch(/application\/zip, not text/);
  expect(await fetchPage(`${url}/huge`)).toMatch(/has more than/);
  expect(await fetchPage(`${url}/loop`)).toMatch(/redirects more than 10 times/);
  expect(await fetchPage(`${url}/gone`)).toMatch(/answered 404\.\n\nNo such page/);
  for (const other of [`${url}/file`, "file:///none"]) expect(await fetchPage(other)).toMatch(/Only http and https/);
});

test("a page's encoding is found as a browser finds it", async () => {
  const pages = [
    ["text/plain", Buffer.from("\ufeffcafé", "utf16le")],
    ["text/html; charset=iso-8859-1", "\ufeff<p>café"],
    ["text/html; charset=none", "<p>café"],
    ["text/html", '<meta charset="utf-16"><p>café'],
    ["text/html", '<!-- <meta charset="koi8-r"> --><p>café'],
    ["text/plain", '<meta charset="koi8-r">café'],
    ["application/xml", Buffer.from('<?xml version="1.0" encoding="ISO-8859-1"?>café', "latin1")],
  ];
  const { url } = await serve((request, response) => {
    const [type, body] = pages[request.url.slice(1)];
    response.setHeader("content-type", type).end(body);
  });
  const { fetchPage } = await start({ settings });
  for (const index of pages.keys()) expect(await fetchPage(`${url}/${index}`)).toMatch(/(^|>)café$/);
});

test("a redirect to another host is decided anew", async () => {
  const other = await serve((_request, response) => response.end("the other host"));
  const first = await serve((request, response) =>
    response.writeHead(302, { location: request.url === "/a" ? "/b" : `http://localhost:${other.port}/` }).end(),
  );
  const { agent, fetchPage, model, session } = await start({
    settings: { permissions: { allow: ["WebFetch(domain:127.0.0.1)"] } },
  });
  agent.handle("session/request_permission", choose("reject_once"));
  expect(await fetchPage(`${first.url}/a`)).toMatch(/^\[It redirects to http:\/\/localhost/);
  expect(other.seen).toEqual([]);
  agent.handle("session/request_permission", choose("allow_once"));
  expect(await fetchPage(`${first.url}/a`)).toMatch(/the other host$/);
  expect(agent.requests("session/request_permission").map(({ toolCall }) => toolCall.rawInput.url)).toEqual(
    Array(2).fill(`http://localhost:${other.port}/`),
  );
  const code = `return (await tools.web_fetch({ url: "${first.url}/a" })).text`;
  model.reply({ calls: [{ name: "codemode", args: { code } }] }, "done");
  await session.prompt("go");
  expect(model.lastRequest.toolResults.at(-1)).toBe("the other host");
});

test("it goes through the proxy", async () => {
  const answer = "HTTP/1.1 200 OK\r\ncontent-length: 7\r\nconnection: close\r\n\r\nproxied";
  const proxy = await serve((_request, response) => response.end("proxied"));
  proxy.server.on("connect", (_request, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.once("data", () => socket.end(answer));
  });
  const { fetchPage } = await start({ settings, env: { HTTP_PROXY: proxy.url, NO_PROXY: "127.0.0.1" } });
  expect(await fetchPage("http://docs.invalid/")).toBe("proxied");
});
