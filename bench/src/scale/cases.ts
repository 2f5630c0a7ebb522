import assert from "node:assert/strict";
import { MB, meanTime, timed } from "../rig/figures.ts";
import type { InstantModel } from "../rig/model.ts";
import { startPiHost } from "../rig/pi-host.ts";
import { serverEntry } from "../rig/programs.ts";
import type { Scratch } from "../rig/scratch.ts";
import { Session, type Workplace } from "../rig/session.ts";
import { recordSession, storeCopy } from "./stored.ts";

const TURNS = 20;
const READER_REST_MS = 5;

/** By label, each with its unit. */
export type Costs = Record<string, readonly [number, "ms" | "MB"]>;

export interface Case {
  /** What is counted. */
  readonly name: string;
  readonly usualSize: number;
  measure(size: number, scratch: Scratch, model: InstantModel): Promise<Costs>;
}

async function openAndCall(place: Workplace, serverOptions: string[] = []): Promise<Session> {
  const session = await Session.open(place, [serverEntry("bare", serverOptions)]);
  await session.callServer();
  return session;
}

/** What a first session, a further one and a turn cost. */
async function sessionCosts(place: Workplace, serverOptions?: string[]): Promise<{ costs: Costs; session: Session }> {
  const first = await timed(() => openAndCall(place, serverOptions));
  const further = await meanTime(5, () => openAndCall(place, serverOptions));
  const session = await openAndCall(place, serverOptions);
  const turn = await meanTime(TURNS, () => session.callServer());
  return { session, costs: { "first session": [first, "ms"], "further session": [further, "ms"], turn: [turn, "ms"] } };
}

const tools: Case = {
  name: "tools",
  usualSize: 300,
  async measure(size, scratch, model) {
    await using place = await startPiHost(scratch, model);
    const { costs, session } = await sessionCosts(place, ["--tools", String(size)]);
    assert.match((await session.prompt("/mcp")).text, new RegExp(`\\b${size} tools`));
    return costs;
  },
};

const extensionSource = (index: number): string => `
  export function activate(pi) {
    let heard = 0;
    for (const hook of ["turn_start", "tool_call", "tool_result"]) pi.on(hook, () => void heard++);
    pi.addPromptSection("section-${index}", "Extension ${index} is loaded.");
    pi.registerCommand("heard-${index}", { description: "Counts", handler: (_, ctx) => ctx.reply("heard " + heard) });
    pi.registerTool({ name: "tool_${index}", description: "Does nothing.", parameters: { type: "object" }, execute: () => ({ content: [] }) });
  }`;

const extensions: Case = {
  name: "extensions",
  usualSize: 10,
  async measure(size, scratch, model) {
    for (let index = 0; index < size; index++)
      scratch.write(`home/.pi-host/extensions/e${index}.mjs`, extensionSource(index));
    await using place = await startPiHost(scratch, model);
    const { costs, session } = await sessionCosts(place);
    assert.match((await session.prompt(`/heard-${size - 1}`)).text, /heard [1-9]/);
    return costs;
  },
};

const openSessions: Case = {
  name: "open sessions",
  usualSize: 10,
  async measure(size, scratch, model) {
    await using place = await startPiHost(scratch, model);
    const first = await openAndCall(place);
    await meanTime(TURNS, () => first.callServer());
    const before = await place.agent.vitals();
    const sessions: Session[] = [];
    const opening = size * (await meanTime(size, async () => sessions.push(await openAndCall(place))));
    const heap = ((await place.agent.vitals()).heapBytes - before.heapBytes) / MB;
    const together = await timed(() => Promise.all(sessions.map((session) => session.callServer())));
    const closing = await timed(() => Promise.all(sessions.map((session) => session.close())));
    return {
      "open all, each with a prompt": [opening, "ms"],
      "a turn in all at once": [together, "ms"],
      "close all": [closing, "ms"],
      "their heap": [heap, "MB"],
    };
  },
};

const entries: Case = {
  name: "entries in a session",
  usualSize: 1_000,
  async measure(size, scratch, model) {
    const specimen = await recordSession(scratch, model);
    storeCopy(scratch, specimen, size, specimen.id);
    await using place = await startPiHost(scratch, model);
    await openAndCall(place);
    const session = new Session(place, specimen.id);
    const load = await timed(() => session.reopen("resume", [serverEntry("bare")]));
    await session.close();
    const replayed = new Session(place, specimen.id);
    const replay = await timed(() => replayed.reopen("load", [serverEntry("bare")]));
    assert.ok(replayed.updates >= size * 0.8, `Only ${replayed.updates} updates were replayed`);
    const turn = await meanTime(5, () => replayed.callServer());
    return { load: [load, "ms"], "load and replay": [replay, "ms"], "next turn": [turn, "ms"] };
  },
};

const storedSessions: Case = {
  name: "stored sessions",
  usualSize: 100,
  async measure(size, scratch, model) {
    const specimen = await recordSession(scratch, model);
    for (let stored = 1; stored < size; stored++) storeCopy(scratch, specimen, 20);
    await using place = await startPiHost(scratch, model);
    const list = (cursor?: string) =>
      place.agent.request<{ sessions: { sessionId: string }[]; nextCursor?: string }>("session/list", { cursor });
    const listAll = async (): Promise<void> => {
      const ids = new Set<string>();
      let cursor: string | undefined;
      do {
        const page = await list(cursor);
        for (const { sessionId } of page.sessions) ids.add(sessionId);
        cursor = page.nextCursor;
      } while (cursor);
      assert.equal(ids.size, size);
    };
    await listAll();
    return { "list a page": [await meanTime(5, list), "ms"], "list every page": [await meanTime(5, listAll), "ms"] };
  },
};

const chunks: Case = {
  name: "streamed chunks",
  usualSize: 10_000,
  async measure(size, scratch, model) {
    await using place = await startPiHost(scratch, model);
    const chunks = Array.from({ length: size }, (_, index) => `word${index % 10} `);
    const stream = async (): Promise<number> => {
      const session = await openAndCall(place);
      return timed(async () => assert.ok((await session.prompt({ chunks })).text === chunks.join(""), "Text was lost"));
    };
    const prompt = await stream();
    place.agent.readSlowly(READER_REST_MS);
    const slow = await stream();
    const peak = (await place.agent.vitals()).peakResidentBytes / MB;
    return {
      "to a prompt reader": [prompt, "ms"],
      "to a slow reader": [slow, "ms"],
      "peak resident memory": [peak, "MB"],
    };
  },
};

export const CASES: readonly Case[] = [tools, extensions, openSessions, entries, storedSessions, chunks];
