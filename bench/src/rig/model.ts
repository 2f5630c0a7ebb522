import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import {
  type Answer,
  anthropicEvents,
  fromResponses,
  lateToolOf,
  openAiEvents,
  type RequestBody,
  responsesEvents,
  resultOf,
  textOf,
  toolsOf,
  type Usage,
} from "./wire-formats.ts";

/** What the model does with a prompt. */
export type Task =
  /** Calls the tool whose name ends so, after a search if it is deferred, and then repeats its result, or `repeats` characters of it. */
  | { readonly tool: string; readonly input: object; readonly repeats?: number; onCall?(): void }
  | { readonly chunks: readonly string[] }
  /** Sends one chunk and then nothing more. */
  | { onStall(): void }
  /** Calls that tool again after every result. `inputFor` is given the prompt of this task. */
  | { readonly endlessTool: string; inputFor?(prompt: string): object };

/** How to ask each agent's search for exactly one tool of the benchmark's server. */
const SEARCHES: Readonly<Record<string, (tool: string) => object>> = {
  tool_search: (tool) => ({ query: tool, limit: 1 }),
  ToolSearch: (tool) => ({ query: `select:mcp__bench__${tool}`, max_results: 1 }),
};

const ENCODERS: Readonly<Record<string, (answer: Answer, usage: Usage) => string[]>> = {
  messages: anthropicEvents,
  completions: openAiEvents,
  responses: responsesEvents,
};
const FEW_TOKENS: Usage = { input: 10, cached: 0, output: 10 };

const TASK_MARK = /(?<=\[task )\d+(?=\])/g;

/** A model on loopback that answers at once, in Anthropic's wire format or either of OpenAI's. */
export class InstantModel implements Disposable {
  /** Counts a request's tokens. Without it they are few, or with a `script` estimated from the request's size. */
  meter?: (body: RequestBody, answer: Answer) => Usage;
  readonly #server = createServer((request, response) => {
    this.#serve(request, response).catch(() => response.destroy());
  });
  readonly #tasks: Task[] = [];
  /** Answers in place of the tasks, for a conversation whose prompts are compacted away. */
  script?: (body: RequestBody) => Answer | undefined;

  static async start(): Promise<InstantModel> {
    const model = new InstantModel();
    await once(model.#server.listen(0, "127.0.0.1"), "listening");
    return model;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** The prompt that makes the model do this. */
  promptFor(task: Task): string {
    return `Please do [task ${this.#tasks.push(task) - 1}]`;
  }

  /** Closes the connections that agents keep for their next request. */
  hangUp(): void {
    this.#server.closeAllConnections();
  }

  [Symbol.dispose](): void {
    this.#server.close().closeAllConnections();
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path = ""] = (request.url ?? "").split("?");
    const endpoint = path.split("/").at(-1) ?? "";
    const encode = ENCODERS[endpoint];
    if (!encode) return void response.writeHead(404).end();
    const sent = await json(request);
    const body = endpoint === "responses" ? fromResponses(sent as never) : (sent as RequestBody);
    const prompt = body.messages.findLast(({ content }) => textOf(content).match(TASK_MARK));
    const number = Number(textOf(prompt?.content).match(TASK_MARK)?.at(-1));
    // A request without tools is an agent's own, such as one for a title.
    const task = (body.tools?.length ? this.#tasks[number] : undefined) ?? { chunks: ["A title"] };

    response.writeHead(200, { "content-type": "text/event-stream" });
    let reply = this.script?.(body);
    let usage = reply ? { ...FEW_TOKENS, input: Math.ceil(Number(request.headers["content-length"]) / 4) } : FEW_TOKENS;
    if (!reply) {
      if ("onStall" in task) {
        response.write(encode({ chunks: ["Thinking"] }, usage)[0]);
        return task.onStall();
      }
      reply = answer(task, `call_${number}`, body);
    }
    usage = this.meter?.(body, reply) ?? usage;
    response.end(encode(reply, usage).join(""));
  }
}

function answer(task: Exclude<Task, { onStall(): void }>, id: string, body: RequestBody): Answer {
  if ("chunks" in task) return task;
  if ("endlessTool" in task) {
    const input = task.inputFor?.(`[task ${id.replace("call_", "")}]`) ?? {};
    return { call: { id: `${id}_${body.messages.length}`, name: task.endlessTool, input } };
  }
  const result = resultOf(body, id);
  if (result !== undefined) return { chunks: [result.slice(0, task.repeats)] };
  return callOf(task, id, body);
}

/** The next step towards a call of `task.tool`: the call itself, a script that makes it, or a search for the tool. */
export function callOf(task: { tool: string; input: object; onCall?(): void }, id: string, body: RequestBody): Answer {
  const { input } = task;
  const tools = toolsOf(body);
  const declared = tools.find(({ name }) => name.endsWith(task.tool));
  const late = declared ? undefined : lateToolOf(body, task.tool);
  if (declared || late) task.onCall?.();
  if (declared) return { call: { id, ...declared, input } };
  if (late?.inWords) return { call: { id, name: "call_added_tool", input: { name: late.name, arguments: input } } };
  if (late) return { call: { id, name: late.name, input } };

  // In the code modes of opencode and Codex, the server's tools are called only by scripts.
  const named = (wanted: string) => tools.find(({ name }) => name === wanted);
  const call = `${task.tool}(${JSON.stringify(input)})`;
  if (named("execute")) return { call: { id, name: "execute", input: { code: `return await tools.bench.${call}` } } };
  const exec = named("exec");
  if (exec) return { call: { id, ...exec, input: `text((await tools.mcp__bench__${call}).content[0].text)` } };

  const search = Object.keys(SEARCHES).find(named);
  if (!search || resultOf(body, `${id}_search`) !== undefined) return { chunks: [`There is no tool ${task.tool}.`] };
  return { call: { id: `${id}_search`, name: search, input: SEARCHES[search]?.(task.tool) ?? {} } };
}
