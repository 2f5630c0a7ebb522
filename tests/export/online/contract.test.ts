// One set of cases in each real agent. With `--update`, it rewrites the exchanges that the default tests replay.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { eventually, Scratch } from "../../support/index.ts";
import { recorded, tap } from "../exchanges.ts";
import { CONTRACT, exportTo, TARGETS } from "../support.ts";
import { startAgentWith, task } from "./agents.ts";

describe.each(TARGETS)("%s", { timeout: 120_000 }, (target) => {
  let scratch: Scratch;
  let agent: Awaited<ReturnType<typeof startAgentWith>>;
  const heard = () => scratch.read("heard.log").trim().split("\n");
  const settled = () => heard().findLast((line) => line.startsWith("settled"));

  beforeAll(async () => {
    scratch = new Scratch();
    scratch.settings({ extensions: { contract: { greeting: "hello" } } });
    scratch.write("secret.txt", "key=hunter2\n");
    const folder = await exportTo(scratch, target, CONTRACT);
    tap(scratch, target, folder);
    agent = await startAgentWith(scratch, target, [folder]);
  }, 600_000);
  afterAll(() => scratch.dispose());

  test("the session starts, and the model gets the section, the tool and the rewritten prompt", async () => {
    await agent.prompt("SHORTHAND Say <hi>");
    const request = agent.model.requests.findLast(({ tools }) => tools.length > 0);
    expect(request.system).toContain("The contract's section.");
    expect(request.text).toContain("written out Say <hi>");
    const { schema } = request.tools.find(({ name }) => name.endsWith("tally"));
    expect(schema).toMatchObject({ properties: { add: { type: "number" } }, required: ["add"] });
    await eventually(() => expect(heard()).toEqual(["session_start new", "agent_start", "agent_settled"]));
  });

  test("a call that nothing holds back runs, and settles", async () => {
    expect(await agent.prompt(agent.bash("echo plain"))).toContain("Result: plain");
    expect(heard().filter((line) => line.includes("bash"))).toEqual(["started bash", "settled bash done"]);
  });

  test.for([
    ["blocks", "BLOCK", "The gate says no.", "blocked"],
    ["throws", "THROW", "a fault in the gate", "blocked"],
    ["hangs", "HANG", "within 1 s", "blocked"],
    ["votes to deny", "DENY", "The vote says no.", "denied"],
  ])("a guard that %s keeps the command from running", async ([, word, reason, outcome]) => {
    expect(await agent.prompt(agent.bash(`touch ${word}`))).toContain(reason);
    expect(scratch.exists(word)).toBe(false);
    expect(settled()).toBe(`settled bash ${outcome}`);
  });

  test("a gate's change is what runs", async () => {
    expect(await agent.prompt(agent.bash("echo REWRITE"))).toContain("Result: rewritten");
  });

  test("a vote to ask asks, or refuses where nobody can be asked", async () => {
    const before = agent.questions();
    const shown = await agent.prompt(agent.bash("echo ASK"));
    expect(shown).toContain(target === "opencode" ? "nobody can be asked" : "Result: ASK");
    expect(agent.questions() - before).toBe(target === "opencode" ? 0 : 1);
  });

  test("a vote to allow saves the question", async () => {
    const before = agent.questions();
    await agent.prompt(agent.bash("touch ALLOW"));
    expect([scratch.exists("ALLOW"), agent.questions()]).toEqual([true, before]);
  });

  test("effects name what a tool writes, and what a line redirects to", async () => {
    for (const prompt of [agent.write(scratch.path("a.lock"), "x"), agent.bash("echo x > a.lock")]) {
      expect(await agent.prompt(prompt)).toContain("Lock files are generated.");
    }
    expect(scratch.exists("a.lock")).toBe(false);
  });

  test("a secret never reaches the model: from a file, a command or an error", async () => {
    const reads = [
      agent.read(scratch.path("secret.txt")),
      agent.bash("cat secret.txt"),
      agent.bash("cat secret.txt; exit 3"),
    ];
    for (const prompt of [...reads, agent.read(scratch.path("hunter2.txt"))]) {
      const from = agent.model.requests.length;
      const shown = await agent.prompt(prompt);
      if (reads.includes(prompt)) expect(shown).toContain("key=[secret]");
      expect(
        agent.model.requests
          .slice(from)
          .flatMap(({ toolResults }) => toolResults)
          .join(),
      ).not.toContain("hunter2");
    }
  });

  test("a redactor that fails withholds the result", async () => {
    const shown = await agent.prompt(agent.bash("echo poi''son"));
    expect(shown).toContain("its result is withheld");
    expect(shown).not.toContain("poison");
  });

  test("a handler adds to an edit's result", async () => {
    await agent.prompt(agent.write(scratch.path("a.txt"), "one\n"));
    expect(await agent.prompt(agent.edit(scratch.path("a.txt"), "one", "two"))).toContain("A note on the edit.");
    expect(scratch.read("a.txt")).toBe("two\n");
  });

  test("a tool runs unasked, keeps entries, and can fail", async () => {
    const before = agent.questions();
    await agent.prompt(task("tally", { add: 2 }));
    expect(await agent.prompt(task("tally", { add: 3 }))).toContain("The sum is 5.");
    expect(await agent.prompt(task("tally", { add: -1 }))).toContain("Only upwards.");
    expect([settled(), agent.questions()]).toEqual(["settled tally failed", before]);
  });

  test("a command replies", async () => {
    expect(await agent.prompt("/greet Ada")).toContain("Greetings, Ada.");
  });

  test("input keeps a prompt from the model", async () => {
    await agent.prompt("SWALLOW this");
    expect(agent.model.requests.map(({ text }) => text).join()).not.toContain("SWALLOW");
  });

  test("the exchanges are as recorded", async () => {
    await expect(recorded(scratch)).toMatchFileSnapshot(`../fixtures/${target}.jsonl`);
  });

  test("settings, files, exec and fetch work", async () => {
    const shown = await agent.prompt(task("reach", { member: "world", text: agent.model.url }));
    expect(shown).toContain("hello, from a file, from a file, 404");
  });

  test("a tool asks the model", async () => {
    expect(await agent.prompt(task("reach", { member: "complete", text: "Say <pong>" }))).toContain(
      "The model said: pong",
    );
  });

  test.skipIf(target === "pi")(
    "a child's calls pass the gates, and it has only the tools that it was given",
    async () => {
      const child = (text: string) => agent.prompt(task("reach", { member: "child", text }));
      expect(await child(agent.bash("echo REWRITE"))).toContain("The child said: Result: rewritten");
      expect(await child(agent.read(scratch.path("a.txt")))).toContain("This subagent may not use read.");
    },
  );

  test.runIf(target === "pi")("a gate opens a dialog", async () => {
    expect(await agent.prompt(agent.bash("echo CONFIRM"))).toContain("Result: CONFIRM");
  });

  test.runIf(target === "claude")("a gate may take longer than Claude Code gives a hook", async () => {
    expect(await agent.prompt(agent.bash("echo SLOW"))).toContain("Result: SLOW");
  });

  test("the session's end is heard", async () => {
    await agent.close();
    expect(heard().at(-1)).toBe("session_shutdown");
  });
});
