import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { activateWebFetch } from "../src/web/web-fetch.ts";
import { start } from "./support.ts";

test.each([
  ["never ends", (response) => response.write("<p>a start")],
  ["takes minutes to convert", (response) => response.end("<a href=x>[".repeat(400_000))],
])("a page that %s is given up at the time limit", async (_name, send) => {
  const server = createServer((_request, response) => send(response.setHeader("content-type", "text/html")));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const host = await start(activateWebFetch, { limits: { fetchSeconds: 0.4 }, bridge: { fetch } });
  const { text } = await host.callTool("web_fetch", { url: `http://127.0.0.1:${server.address().port}` });
  expect(text).toMatch(/did not give the page within 0.4 s/);
});
