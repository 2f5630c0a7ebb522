import assert from "node:assert/strict";
import { hash, randomUUID } from "node:crypto";
import { Agent } from "../rig/agent.ts";
import { SkippingClock } from "../rig/clock.ts";
import { callOf, InstantModel } from "../rig/model.ts";
import { serverEntry } from "../rig/programs.ts";
import { Scratch } from "../rig/scratch.ts";
import { Session } from "../rig/session.ts";
import { type Answer, type RequestBody, textOf } from "../rig/wire-formats.ts";
import type { Contender } from "./contenders.ts";
import { CHARACTERS_PER_TOKEN, FREE, isTitleRequest, Ledger } from "./ledger.ts";

// docs/performance.md says where these come from.
const PROMPTS = 40;
/** The results of each prompt's calls. */
const RESULT_TOKENS = [400, 2_200, 100, 800, 1_400, 200, 2_000, 600];
const OUTPUT_TOKENS = 200;
const SUMMARY_TOKENS = 2_000;
/** Before the prompts, in turn. */
const PAUSE_MINUTES = [1, 1, 1, 1, 15];

/** How each agent asks for a summary at the end of a request that has its tools. */
const ASKS_FOR_SUMMARY = /Write the summary that will replace|create a detailed summary of|CHECKPOINT COMPACTION/;

interface LongSession {
  readonly prompts: number;
  /** Otherwise only the provider knows of the pauses. */
  readonly movesClock: boolean;
}

export interface LongBill {
  readonly ledger: Ledger;
  readonly summaries: number;
}

const prose = (start: string, tokens: number): string => start.padEnd(tokens * CHARACTERS_PER_TOKEN, " And so on.");

/** The model. It keeps its own place in the work, since an agent may have compacted that away. */
class Worker {
  summaries = 0;
  readonly #made = new Set<string>();
  #calls: { readonly id: string; readonly input: { text: string; textBytes: number }; readonly digest: string }[] = [];

  get isDone(): boolean {
    return this.#calls.length === 0;
  }

  startPrompt(): void {
    this.#calls = RESULT_TOKENS.map((tokens) => {
      const text = prose(randomUUID(), OUTPUT_TOKENS);
      const digest = hash("sha256", text);
      return { id: `call_${digest.slice(-16)}`, input: { text, textBytes: tokens * CHARACTERS_PER_TOKEN }, digest };
    });
  }

  answer(body: RequestBody): Answer | undefined {
    if (isTitleRequest(body)) return undefined;
    // A call is done only when its result has reached the model.
    if (this.#calls[0] && JSON.stringify(body.messages).includes(this.#calls[0].digest)) this.#calls.shift();
    const isAsked = body.messages.slice(-2).some(({ content }) => ASKS_FOR_SUMMARY.test(textOf(content)));
    if (isAsked || !body.tools?.length) {
      this.summaries++;
      return { chunks: [`<summary>${prose("The work goes on.", SUMMARY_TOKENS)}</summary>`] };
    }
    const [call] = this.#calls;
    if (!call) return { chunks: [prose("That is done.", OUTPUT_TOKENS)] };
    const next = callOf({ tool: "digest", input: call.input }, call.id, body);
    const isRepeat = "call" in next && next.call.id === call.id && this.#made.has(call.id);
    if (isRepeat) return { chunks: [`The result was lost: ${JSON.stringify(body.messages.at(-1)).slice(0, 500)}`] };
    if ("call" in next) this.#made.add(next.call.id);
    return next;
  }
}

/** A day's session in a new home, with its pauses and whatever summaries the agent asks for. */
export async function measureLongBill(
  contender: Contender,
  { prompts, movesClock }: LongSession = { prompts: PROMPTS, movesClock: true },
): Promise<LongBill> {
  const ledger = new Ledger();
  const worker = new Worker();
  using scratch = new Scratch();
  const clock = new SkippingClock(scratch);
  using model = await InstantModel.start();
  model.script = (body) => worker.answer(body);
  model.meter = (body, answer) => (isTitleRequest(body) ? FREE : ledger.charge(body, answer, clock.nowMs));
  const launch = contender.prepare(scratch, model.url);
  await using agent = new Agent(movesClock ? clock.attachTo(launch) : launch);
  await agent.initialize();
  const session = await Session.open({ agent, model, cwd: scratch.project }, [serverEntry("bare")]);
  for (let prompt = 0; prompt < prompts; prompt++) {
    clock.skip((PAUSE_MINUTES[prompt % PAUSE_MINUTES.length] ?? 0) * 60);
    worker.startPrompt();
    const { stopReason, text } = await session.prompt(`Please go on with step ${prompt + 1}.`);
    assert.ok(stopReason === "end_turn" && worker.isDone, `Prompt ${prompt + 1} ended early: ${text.slice(0, 600)}`);
  }
  return { ledger, summaries: worker.summaries };
}
