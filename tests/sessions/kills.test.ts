import { setTimeout } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { bash, opening, startScripted, task } from "../children/support.ts";
import { createScratch, eventually, startAgent, startModel } from "../support/index.ts";

const SEED = 20_240_229;
const KILLS = 50;

/** Each kill comes this many frames into a run, and then this many milliseconds later. */
const points = await fc.sample(fc.noBias(fc.record({ frames: fc.nat(28), delayMs: fc.nat(3) })), {
  seed: SEED,
  numRuns: KILLS,
});

const WORK = `import { appendFileSync } from "node:fs";
  export default (pi) => pi.registerTool({
    name: "work", description: "Work", parameters: { type: "object", properties: { job: { type: "string" } } },
    async execute(_id, { job }) {
      appendFileSync("jobs", job + "\\n");
      await new Promise((resolve) => setTimeout(resolve, 2));
      return { content: [{ type: "text", text: "[result " + job + "]" }] };
    },
  });`;

const marksIn = (value: unknown) => JSON.stringify(value).match(/\[(prompt|steer|answer|result) [\w.]+\]/g) ?? [];

test(`killed at ${KILLS} random points, the agent loses nothing that it acknowledged`, {
  timeout: 300_000,
}, async () => {
  const scratch = createScratch();
  scratch.extension("work.mjs", WORK);
  const model = await startModel(scratch);
  scratch.settings({ mode: "allow-all" });
  let turns = 0;
  const isChild = (request) => opening(request).startsWith("Child");
  model.fallback = (request) => {
    if (isChild(request)) {
      const job = opening(request).replace("Child ", "child.");
      return request.toolResults.length > 0 ? "Reported." : { calls: [{ name: "work", args: { job } }] };
    }
    const calls = ["a", "b"].map((letter) => ({ name: "work", args: { job: `${turns}.${letter}` } }));
    return { calls: [...calls, task(`Child ${turns}`)], text: `[answer ${turns++}]` };
  };

  const acknowledged = new Set<string>();
  const childResults = new Set<string>();
  let sessionId: string | undefined;
  for (const [round, { frames, delayMs }] of points.entries()) {
    const agent = await startAgent(scratch);
    const session = await (sessionId ? agent.resumeSession(sessionId) : agent.newSession());
    sessionId = session.id;
    const from = agent.frames.length;
    session.prompt(`[prompt ${round}]`);
    // The first answer shows that the prompt was taken. Until then, a kill lands in the set-up and the recovery.
    const steered = session
      .waitForUpdate("agent_message_chunk")
      .then(() => session.steer(`[steer ${round}]`))
      .catch(() => undefined);
    await agent.waitFor(() => true, from + frames);
    await setTimeout(delayMs);
    await agent.crash();

    if ((await steered)?.outcome === "injected") acknowledged.add(`[steer ${round}]`);
    const { text, toolCalls } = session.shown;
    if (text) acknowledged.add(`[prompt ${round}]`);
    for (const { status, name, rawInput, output } of toolCalls) {
      if (status !== "completed" || name === "task") continue;
      if (rawInput.job.startsWith("child")) childResults.add(output);
      else acknowledged.add(output).add(`[answer ${Number.parseInt(rawInput.job, 10)}]`);
    }
  }
  // What the model was told counts as said, too.
  for (const request of model.requests) {
    for (const mark of marksIn(request.text)) (isChild(request) ? childResults : acknowledged).add(mark);
  }

  model.fallback = "The end.";
  const session = await (await startAgent(scratch)).loadSession(sessionId);
  expect(await session.prompt("Finish")).toMatchObject({ stopReason: "end_turn", notices: [] });
  const kept = marksIn(model.lastRequest.text);
  expect([...acknowledged].filter((mark) => !kept.includes(mark))).toEqual([]);
  expect(new Set(kept).size, "nothing is doubled").toBe(kept.length);
  const replayed = session.shown.toolCalls.map(({ output }) => output);
  expect(childResults.size).toBeGreaterThan(0);
  expect([...childResults].filter((mark) => !replayed.includes(mark))).toEqual([]);
  expect(replayed, "some kill hit a child's call").toContain("Interrupted.");
  const jobs = scratch.read("jobs").split("\n");
  expect(new Set(jobs).size, "no job ran twice").toBe(jobs.length);

  for (const kind of ["prompt", "steer", "answer", "result"]) expect([...acknowledged].join()).toContain(`[${kind} `);
  expect(model.lastRequest.text, "some kill hit a running tool").toContain("interrupted");
});

test("killed at random points of /undo and /redo, the agent leaves whole files, and the same command finishes", {
  timeout: 120_000,
}, async () => {
  const names = Array.from({ length: 30 }, (_, n) => `f${n}`);
  const files = Object.fromEntries(names.map((name) => [name, "old\n"]));
  const scripts = {
    Change: [{ calls: [task("Child")] }],
    Child: [{ calls: [bash("for f in f*; do echo new > $f; done")] }],
  };
  const { scratch, restart, model, ...first } = await startScripted(scripts, { files });
  let { session } = first;
  await session.prompt("Change the files");
  const contents = () => [...new Set(names.map((name) => scratch.read(name)))].sort().join("");

  let halfDone = 0;
  for (const [round, { frames }] of points.slice(0, 4).entries()) {
    const [command, wanted] = round % 2 === 0 ? ["/undo --yes", "old\n"] : ["/redo", "new\n"];
    session.prompt(command);
    // Files are put back in the order of their names.
    const watched = names.toSorted()[frames];
    while (scratch.read(watched) !== wanted) await setTimeout(1);
    await session.agent.crash();
    expect(["old\n", "new\n", "new\nold\n"]).toContain(contents());
    if (contents() !== wanted) halfDone++;

    session = await restart();
    expect((await session.prompt(command)).text).not.toMatch(/Left|Failed/);
    expect(contents()).toBe(wanted);
  }
  expect(halfDone, "some kill hit the restoring").toBeGreaterThan(0);

  // A child's command that is killed has no snapshot after it, but the one before it is still there.
  model.reply({ calls: [task("Another child")] }, { calls: [bash("echo half > f0; sleep 60")] });
  session.prompt("Once more");
  await eventually(() => expect(scratch.read("f0")).toBe("half\n"));
  await session.agent.crash();
  expect((await (await restart()).prompt("/undo --yes")).text).toMatch(/Restored: `f0`.*stopped during a call/s);
});
