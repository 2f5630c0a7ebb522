import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { expect } from "vitest";
import type { Scratch } from "../scratch.ts";
import { Recording } from "../waiting.ts";
import { anthropic } from "./anthropic.ts";
import { openai, unjoined } from "./openai.ts";
import { findRefusals } from "./refusals.ts";
import type { ServerProfile } from "./servers.ts";
import { type ModelRequest, PAUSE, type Reply } from "./types.ts";
import { applyUpdates, asMade } from "./updates.ts";

type Answer = string | Reply | ((request: ModelRequest) => string | Reply | Promise<string | Reply>);

export interface ModelOptions {
  /** Defaults to `openai`. */
  api?: "openai" | "anthropic";
  /** Entries of `models.json`. Each defaults to the id `model`, with images and a context of 200,000 tokens. */
  models?: object[];
  /** The ways of a real server, from `servers.ts`. */
  server?: ServerProfile;
}

/** Starts a model endpoint on loopback, lists it in `models.json` as `test`, and selects its first model. */
export async function startModel(scratch: Scratch, { api = "openai", models = [{}], server }: ModelOptions = {}) {
  const model = await new TestModel(server).listen();
  scratch.defer(() => model.close());
  const entries = models.map((entry) => ({ id: "model", input: ["text", "image"], contextWindow: 200_000, ...entry }));
  const wire =
    api === "openai"
      ? { api: "openai-completions", baseUrl: `${model.url}/v1` }
      : { api: "anthropic-messages", baseUrl: model.url };
  scratch.writeHome("models.json", { providers: { test: { ...wire, apiKey: "test-key", models: entries } } });
  scratch.settings({ model: `test/${entries[0].id}` });
  return model;
}

/** Stands in for a language model behind the OpenAI and Anthropic wire formats. */
export class TestModel {
  url = "";
  /** The answer once the queue is empty. */
  fallback: Answer = "ok";
  /** Why requests were refused. Any that are still here fail the test when it ends. */
  readonly refusals: string[] = [];
  readonly #queue: Answer[] = [];
  readonly #requests = new Recording<ModelRequest>();
  readonly #server = createServer((request, response) => this.#serve(request, response));
  readonly #profile?: ServerProfile;
  #lastCallId = 0;

  constructor(profile?: ServerProfile) {
    this.#profile = profile;
  }

  get requests() {
    return this.#requests.items;
  }

  get lastRequest() {
    return this.requests.at(-1);
  }

  /** Queues answers, one a request. */
  reply(...answers: Answer[]) {
    this.#queue.push(...answers);
  }

  /** The request at this position, counted from 0, or the first that passes the test; past or future. */
  waitForRequest(wanted: number | ((request: ModelRequest) => unknown) = 0) {
    if (typeof wanted === "function") return this.#requests.find(wanted);
    return this.#requests.find(() => true, wanted, `model request ${wanted}`);
  }

  async listen() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  close() {
    this.#server.close().closeAllConnections();
    expect(this.refusals, "requests that a hosted provider would refuse").toEqual([]);
  }

  async #serve(incoming: IncomingMessage, response: ServerResponse) {
    const closed = new Promise((resolve) => response.once("close", resolve));
    const body = await json(incoming).catch(() => undefined);
    for (const [name, value] of Object.entries(this.#profile?.headers ?? {})) response.setHeader(name, value);
    const own = await this.#profile?.answer(incoming.url, body, incoming.headers);
    if (own || incoming.method === "GET") {
      const { status = 200, json: answer } = own ?? { status: 404, json: {} };
      return response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(answer));
    }
    if (!body) return response.destroy(); // The agent died while it was sending.
    const format = incoming.url.includes("/chat/completions") ? openai : anthropic;
    const sent = format.read(body);
    const { relayed, ...conversation } = applyUpdates(
      format === openai ? format.read({ ...body, messages: unjoined(body.messages) }) : sent,
    );
    const request = {
      ...conversation,
      model: body.model,
      toolNames: conversation.tools.map(({ name }) => name),
      text: conversation.messages.map(({ text }) => text).join("\n"),
      toolResults: conversation.messages.filter(({ role }) => role === "tool").map(({ text }) => text),
      body,
      sent,
      headers: incoming.headers,
      closed,
    };
    this.#requests.add(request);
    const reply = await this.#answer(request);

    if (reply.error) {
      const { status, message, headers } = reply.error;
      response.writeHead(status, { "content-type": "application/json", ...headers });
      return response.end(JSON.stringify({ type: "error", error: { type: "error", message } }));
    }
    response.writeHead(200, { "content-type": "text/event-stream" });
    const calls = reply.calls?.map((call) => ({ id: `call_${++this.#lastCallId}`, ...asMade(call, relayed) }));
    const usage = reply.usage ?? { input: Math.ceil(JSON.stringify(conversation).length / 4), output: 10 };
    const marks = this.#profile?.chunk ? `${JSON.stringify(this.#profile.chunk).slice(1, -1)},` : "";
    for (const event of format.write({ ...reply, calls, usage })) {
      if (event !== PAUSE) response.write(event.replace("data: {", `data: {${marks}`));
      else if (reply.drop) return response.write("\n", () => response.destroy());
      else if (reply.hold) await (reply.hold === true ? closed : reply.hold);
    }
    response.end();
  }

  async #answer(request: ModelRequest): Promise<Reply> {
    const refusals = [...findRefusals(request.sent)];
    this.refusals.push(...refusals);
    if (refusals.length > 0) return { error: { status: 400, message: refusals.join("; ") } };
    const next = this.#queue.shift() ?? this.fallback;
    const reply = typeof next === "function" ? await next(request) : next;
    return typeof reply === "string" ? { text: reply } : reply;
  }
}
