import { matches } from "../command.ts";
import type { TestAgent } from "./agent.ts";
import type { Profile } from "./profiles.ts";

/** A line that makes the model `offline/scripted` call a tool. */
export function callLine(tool: string, args: object = {}) {
  return `call ${tool} ${JSON.stringify(args)}`;
}

const toBlocks = (prompt: string | object[]) =>
  typeof prompt === "string" ? [{ type: "text", text: prompt }] : prompt;

const CODE_BLOCK = /^(`{3,})\n(.*)\n\1$/s;

/** A notice's text, in either of its forms. */
function noticeText(update): string | undefined {
  if (update.sessionUpdate === "notice") return [update.title, update.description].filter(Boolean).join("\n");
  if (!update._meta?.piAcp?.notice) return undefined;
  const quoted = update.content.text.trim().replace(/^> ?/gm, "");
  return quoted.replace(/^\*\*.*?:\*\*\s/, "").replace(/\\([<(:`])/g, "$1");
}

/**
 * What an editor shows after these updates, which follow the `earlier` ones. One that drops updates takes no offence
 * at the rest of a dropped card.
 */
function view(updates, { dropsWhileIdle }: Profile, earlier = []) {
  const textOf = (kind: string) =>
    updates
      .filter((update) => update.sessionUpdate === kind && noticeText(update) === undefined)
      .map((update) => update.content.text ?? "")
      .join("");
  const cards = new Map();
  for (const { sessionUpdate, ...fields } of updates) {
    if (sessionUpdate === "tool_call") cards.set(fields.toolCallId, fields);
    if (sessionUpdate !== "tool_call_update") continue;
    const id = fields.toolCallId;
    if (cards.has(id)) Object.assign(cards.get(id), fields);
    else if (!dropsWhileIdle && !earlier.some((each) => each.sessionUpdate === "tool_call" && each.toolCallId === id)) {
      throw new Error(`An update to the unknown tool call ${id}`);
    }
  }
  return {
    updates,
    /** The agent's messages and the commands' answers, without notices. */
    text: textOf("agent_message_chunk"),
    thoughts: textOf("agent_thought_chunk"),
    userText: textOf("user_message_chunk"),
    notices: updates.map(noticeText).filter((text) => text !== undefined),
    /** Each card with its updates applied; `output` is its text. The cards of dialogs are left out. */
    toolCalls: [...cards.values()]
      .filter((card) => !card._meta?.piAcp?.question)
      .map((card) => ({
        ...card,
        output: (card.content ?? []).flatMap((item) => item.content?.text?.replace(CODE_BLOCK, "$2") ?? []).join("\n"),
      })),
  };
}

/** One opening of a session. It sees the frames from the request that opened it on. */
export class TestSession {
  readonly agent: TestAgent;
  readonly id: string;
  /** The answer to the request that opened it. */
  readonly response;
  readonly #from: number;
  #hasPrompted = false;

  constructor(agent: TestAgent, id: string, response, from: number) {
    this.agent = agent;
    this.id = id;
    this.response = response;
    this.#from = from;
  }

  get updates() {
    return this.#updates(this.#from);
  }

  /** `{ text, thoughts, userText, notices, toolCalls, updates }` of all that came so far. */
  get shown() {
    return view(this.updates, this.agent.profile);
  }

  get notices(): string[] {
    return this.shown.notices;
  }

  /** The names of the slash commands last advertised. */
  get commands(): string[] {
    const last = this.updates.findLast((update) => update.sessionUpdate === "available_commands_update");
    return last?.availableCommands.map(({ name }) => name) ?? [];
  }

  /** Resolves to the response (`stopReason`, `_meta`) with what was shown until then, as in `shown`. */
  prompt(prompt: string | object[]) {
    const from = this.agent.frames.length;
    const lead = this.#hasPrompted ? [] : (this.agent.profile.firstBlocks ?? []);
    this.#hasPrompted = true;
    const request = this.request("session/prompt", { prompt: [...lead, ...toBlocks(prompt)] });
    const turn = request.then((response) => {
      const end = this.agent.frames.findLastIndex((frame) => frame.id === request.id && !frame.method);
      return { ...response, ...view(this.#updates(from, end), this.agent.profile, this.#updates(this.#from, from)) };
    });
    turn.catch(() => {});
    return Object.assign(turn, { id: request.id });
  }

  /** With the model `offline/scripted`: calls one tool, and resolves to its card. */
  async call(tool: string, args: object = {}) {
    const [card] = (await this.prompt(callLine(tool, args))).toolCalls;
    // A test of what must not happen would pass.
    if (JSON.stringify(card)?.includes(`There is no tool named ${tool}.`)) throw new Error(`There is no tool ${tool}`);
    return card;
  }

  steer(prompt: string | object[]) {
    return this.request("_session/steering", { prompt: toBlocks(prompt) });
  }

  cancel() {
    this.agent.notify("session/cancel", { sessionId: this.id });
  }

  /** Sets the selector `model`, `mode` or `reasoning_effort`. */
  configure(configId: string, value: string) {
    return this.request("session/set_config_option", { configId, value });
  }

  close() {
    return this.request("session/close");
  }

  request(method: string, params: object = {}) {
    return this.agent.request(method, { sessionId: this.id, ...params });
  }

  /** The first update, past or future, of this kind or that passes this test. `from` is a position in `agent.frames`. */
  async waitForUpdate(wanted: string | ((update) => unknown), from = this.#from, what = String(wanted)) {
    const test = typeof wanted === "string" ? (update) => update.sessionUpdate === wanted : wanted;
    const frame = await this.agent.waitFor((each) => this.#isUpdate(each) && test(each.params.update), from, what);
    return frame.params.update;
  }

  /** The text of the first notice, past or future, that holds `wanted`. */
  async waitForNotice(wanted: string | RegExp) {
    const test = (update) => noticeText(update) !== undefined && matches(noticeText(update), wanted);
    return noticeText(await this.waitForUpdate(test, this.#from, `the notice ${wanted}`));
  }

  #isUpdate(frame) {
    return frame.method === "session/update" && frame.params.sessionId === this.id;
  }

  #updates(from: number, end?: number) {
    return this.agent.frames
      .slice(from, end)
      .filter((frame) => this.#isUpdate(frame))
      .map((frame) => frame.params.update);
  }
}
