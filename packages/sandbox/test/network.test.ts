import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { probe, testHost } from "./support.ts";

/** Echoes a request, or does what its query asks. */
async function serve() {
  const seen = [];
  const server = createServer(async (request, response) => {
    const query = new URL(request.url, "http://test").searchParams;
    const { method, headers } = request;
    const body = (await buffer(request)).toString("latin1");
    seen.push(request.url);
    // So that no pooled socket outlives the extension.
    response.setHeader("connection", "close");
    if (query.has("to")) response.writeHead(Number(query.get("status") ?? 302), { location: query.get("to") }).end();
    else if (query.has("loop")) response.writeHead(302, { location: request.url }).end();
    else if (query.has("bytes")) response.end(Buffer.alloc(Number(query.get("bytes")), 255));
    else if (query.has("drop")) response.destroy();
    else if (!query.has("hang")) {
      response.end(JSON.stringify({ method, body, type: headers["content-type"], token: headers.authorization }));
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  return { seen, url: `http://${host}/`, permission: `net:${host}` };
}

const online = (permissions, limits) => probe(testHost({ bridge: { fetch } }), { permissions, limits });

test("net:HOST grants requests with text, form and binary bodies", async () => {
  const { url } = await serve();
  const run = await online(["net:127.0.0.1"]);
  const post = (body) => run(`return (await pi.fetch(new URL("${url}"), { method: "POST", body: ${body} })).json()`);
  expect(await post('"hi"')).toEqual({ method: "POST", body: "hi", type: "text/plain;charset=UTF-8" });
  expect(await post("new URLSearchParams({ a: 1 })")).toMatchObject({
    body: "a=1",
    type: expect.stringMatching(/form/),
  });
  expect(await post("new Uint8Array([1, 0, 255]).subarray(1)")).toEqual({ method: "POST", body: "\0\xff" });
  expect(await run(`return [...await (await pi.fetch("${url}?bytes=2")).bytes()]`)).toEqual([255, 255]);
});

test("a redirect needs its own permission, and takes no credentials along", async () => {
  const [first, second] = [await serve(), await serve()];
  const request = (query, extra = "") => `const response = await pi.fetch("${first.url}?${query}",
    { method: "POST", body: "b", headers: { Authorization: "t" }, ${extra} });
    return [response.status, response.redirected, response.url, response.ok && await response.json()]`;

  const narrow = await online([first.permission]);
  await expect(narrow(request(`to=${second.url}`))).rejects.toThrow(
    `The redirect from ${new URL(first.url).host} needs the permission "net:127.0.0.1"`,
  );
  await expect(narrow(`await pi.fetch("${second.url}")`)).rejects.toThrow("needs the permission");
  expect(second.seen).toEqual([]);
  expect(await narrow(request("to=/next"))).toEqual([
    200,
    true,
    `${first.url}next`,
    { method: "GET", body: "", token: "t" },
  ]);
  expect((await narrow(request("to=/next", 'redirect: "manual"')))[0]).toBe(302);
  await expect(narrow(request("to=/next", 'redirect: "error"'))).rejects.toThrow("answered with a redirect");
  await expect(narrow(request("to=data:,x"))).rejects.toThrow("is not an http or https URL");

  const wide = await online([first.permission, second.permission]);
  const [, , , echoed] = await wide(request(`status=307&to=${second.url}`));
  expect(echoed).toEqual({ method: "POST", body: "b", type: "text/plain;charset=UTF-8" });
});

test("a host matches whole, and a wildcard only below its domain", async () => {
  const host = testHost({ bridge: { fetch: async () => new Response("reached") } });
  const run = await probe(host, { permissions: ["net:a.test", "net:*.b.test", "net:c.test:443"] });
  const outcome = (url) => run(`return pi.fetch("${url}").then((response) => response.text(), (error) => error.code)`);
  for (const url of ["https://A.test:8443/", "http://x.y.b.test/", "https://c.test/"]) {
    expect(await outcome(url), url).toBe("reached");
  }
  for (const name of ["a.test.d.test", "a.test@d.test", "x.a.test", "b.test", "xb.test", "c.test"]) {
    expect(await outcome(`http://${name}/`), name).toBe("permission_denied");
  }
  expect(await outcome("file://a.test/x")).toBe("invalid_argument");

  host.answer(true);
  expect(await run('return ctx.ui.openUrl("https://a.test/login", "Sign in")')).toBe(true);
});

test("a request is bounded in size and redirects, and can be cancelled", async () => {
  const { url, permission } = await serve();
  const run = await online([permission], { transferBytes: 1000, redirects: 2 });
  await expect(run(`await pi.fetch("${url}?bytes=1001")`)).rejects.toThrow("larger than 1 KB");
  await expect(run(`await pi.fetch("${url}?loop")`)).rejects.toThrow("redirected more than 2 times");
  await expect(run(`await pi.fetch("${url}?drop")`)).rejects.toThrow(/fetch failed: \w/);
  const hang = `return pi.fetch("${url}?hang", { signal: AbortSignal.timeout(20) }).catch((error) => error.name)`;
  expect(await run(hang)).toBe("TimeoutError");
});
