import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect } from "vitest";
import { eventually, type Scratch, stdioServer } from "../../support/index.ts";
import { createPeer } from "../fixtures/peer.mjs";

export const FIXTURES = join(import.meta.dirname, "..", "fixtures");

/** A stdio server that behaves as `config` says. It is a definition, and `acp` and `entry` are its other forms. */
export function stdioPeer(scratch: Scratch, name: string, config: object = {}, { args = [], env = {} } = {}) {
  const file = join(scratch.root, `peer-${crypto.randomUUID()}.json`);
  const configure = (next: object) => scratch.write(file, next);
  configure(config);
  const entry = { command: process.execPath, args: [join(FIXTURES, "stdio-server.mjs"), file, ...args], env };
  const events = (method: string) =>
    (scratch.exists(`${file}.events`) ? scratch.read(`${file}.events`) : "")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .filter((event) => event.method === method);
  return {
    name,
    transport: "stdio",
    ...entry,
    entry,
    acp: stdioServer(name, entry.args, env),
    configure,
    /** The messages of one method that have reached it, or with `start` its processes. */
    events,
    received: (method: string, times = 1) => eventually(() => expect(events(method)).toHaveLength(times)),
  };
}

/** Serves `handler` on loopback until the test ends. */
export async function listen(scratch: Scratch, handler, port = 0) {
  const server = createServer(handler);
  await once(server.listen(port, "127.0.0.1"), "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  scratch.defer(stop);
  return { server, stop, port: server.address().port, origin: `http://127.0.0.1:${server.address().port}` };
}

/** The peer over streamable HTTP, with sessions. `intercept` sees each request first, and returns true if it answered. */
export async function httpPeer(scratch: Scratch, config: object = {}, intercept = (..._) => undefined, port = 0) {
  const messages = [];
  const sessions = new Set();
  const handle = createPeer(config, (message) => messages.push(message));
  const listening = await listen(
    scratch,
    async (request, response) => {
      const body = await text(request);
      const message = body.startsWith("{") ? JSON.parse(body) : {};
      if (await intercept(request, response, message, body)) return;
      let session = request.headers["mcp-session-id"];
      if (request.method === "DELETE") return response.end(String(sessions.delete(session)));
      if (request.method !== "POST") return response.writeHead(405).end();
      if (message.method === "initialize") {
        session = crypto.randomUUID();
        sessions.add(session);
      }
      if (!sessions.has(session)) return response.writeHead(session ? 404 : 400).end();
      const isRequest = message.method && message.id !== undefined;
      response.writeHead(isRequest ? 200 : 202, { "content-type": "text/event-stream", "mcp-session-id": session });
      response.flushHeaders();
      await handle(message, (answer) => response.write(`data: ${JSON.stringify(answer)}\n\n`));
      response.end();
    },
    port,
  );
  const events = (method: string) => messages.filter((message) => message.method === method);
  const received = (method: string, times = 1) => eventually(() => expect(events(method)).toHaveLength(times));
  return { ...listening, url: `${listening.origin}/mcp`, sessions, events, received };
}
