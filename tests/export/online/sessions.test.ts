// A guard and a redactor hold beyond the plain call: in subagents, MCP results, a cancelled run, and other sessions.
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { eventually, Scratch } from "../../support/index.ts";
import { CONTRACT, exportTo, TARGETS } from "../support.ts";
import { startAgentWith, task } from "./agents.ts";

const VAULT = join(import.meta.dirname, "../fixtures/vault-server.mjs");

describe.each(TARGETS)("%s", { timeout: 120_000 }, (target) => {
  let scratch: Scratch;
  let agent: Awaited<ReturnType<typeof startAgentWith>>;
  /** What the model got from the last call that this prompt led to. */
  async function resultOf(prompt: string) {
    await agent.prompt(prompt);
    return agent.model.requests.findLast(({ tools }) => tools.length > 0).toolResults.at(-1);
  }

  beforeAll(async () => {
    scratch = new Scratch();
    scratch.write("secret.txt", "key=hunter2\n");
    scratch.write("servers.json", [{ name: "vault", command: process.execPath, args: [VAULT], env: [] }]);
    // opencode gives `apply_patch` to a model of such a name.
    const models = { "gpt-5": { tool_call: true } };
    scratch.write("opencode.json", { model: "bench/gpt-5", provider: { bench: { models } } });
    agent = await startAgentWith(scratch, target, [await exportTo(scratch, target, CONTRACT)]);
  }, 600_000);
  afterAll(() => scratch.dispose());

  test.skipIf(target === "pi")("the agent's own subagent is guarded, and gets no secret", async () => {
    const [tool, subagent_type] = target === "claude" ? ["Agent", "general-purpose"] : ["task", "general"];
    for (const [command, seen] of [
      ["touch BLOCK", "The gate says no."],
      ["cat secret.txt", "key=[secret]"],
    ]) {
      await agent.prompt(task(tool, { description: "A task", subagent_type, prompt: agent.bash(command) }));
      await eventually(() =>
        expect(agent.model.requests.flatMap(({ toolResults }) => toolResults).join()).toContain(seen),
      );
    }
    expect(scratch.exists("BLOCK")).toBe(false);
    expect(agent.model.requests.map(({ text }) => text).join()).not.toContain("hunter2");
  });

  test.runIf(target === "opencode")("a patch is refused whole for one of its files", async () => {
    const patch = (name: string) =>
      task("apply_patch", {
        patchText: `*** Begin Patch\n*** Add File: b.txt\n+b\n*** Add File: ${name}\n+a\n*** End Patch`,
      });
    expect(await resultOf(patch("a.lock"))).toContain("Lock files are generated.");
    expect([scratch.exists("a.lock"), scratch.exists("b.txt")]).toEqual([false, false]);
    await agent.prompt(patch("c.txt"));
    expect(scratch.read("c.txt")).toBe("a\n");
  });

  test("effects follow a shell that has changed its folder", async () => {
    await agent.prompt(agent.bash("mkdir sub && cd sub"));
    // Only Claude Code's shell stays there.
    const shown = await agent.prompt(agent.bash(`echo x > ${target === "claude" ? "../" : ""}a.lock`));
    await agent.prompt(agent.bash(`cd ${scratch.project}`));
    expect(shown).toContain("Lock files are generated.");
    expect(scratch.exists("a.lock")).toBe(false);
  });

  test.skipIf(target === "pi").for(["text", "error", "both", "resource", "structured"])(
    "an MCP result of the shape %s is redacted",
    async (shape) => {
      const result = await resultOf(task(target === "claude" ? "open" : "vault_open", { shape }));
      expect(result).toContain("key=[secret]");
      expect(result).not.toContain("hunter2");
    },
  );

  test.skipIf(target === "pi")("two sessions at once keep their own entries", async () => {
    const both = [agent, await agent.another()];
    const shown = await Promise.all(both.map((each, index) => each.prompt(task("tally", { add: 10 + index }))));
    expect(shown).toEqual([expect.stringContaining("The sum is 10."), expect.stringContaining("The sum is 11.")]);
    expect(await both[1].prompt(agent.bash("touch BLOCK"))).toContain("The gate says no.");
  });

  test("what a cancelled command had printed does not reach the model", async () => {
    const running = agent.prompt(agent.bash("trap '' TERM; cat secret.txt; sleep 1; touch printed; sleep 20"));
    await eventually(() => expect(scratch.exists("printed")).toBe(true));
    agent.cancel();
    await running;
    expect(await agent.prompt(agent.bash("echo on"))).toContain("Result: on");
    expect(agent.model.requests.at(-1).toolResults.join()).not.toContain("hunter2");
  });

  test("a call that is cancelled in its gate never runs, and the guard goes on", async () => {
    const running = agent.prompt(agent.bash("touch LINGER"));
    await eventually(() => expect(scratch.read("heard.log")).toContain("lingering"));
    agent.cancel();
    await running;
    await eventually(() => expect(scratch.read("heard.log")).toMatch(/lingering.*settled bash/s));
    expect(await agent.prompt(agent.bash("touch BLOCK"))).toContain("The gate says no.");
    expect(scratch.exists("LINGER")).toBe(false);
  });

  test.runIf(target === "claude")(
    "a file that is mentioned, or read before a compaction, comes only by a call",
    async () => {
      const read = agent.read(scratch.path("secret.txt"));
      await agent.prompt(read);
      await agent.prompt("/compact");
      expect(await resultOf(read)).toContain("key=[secret]");
      const mentioned = scratch.write("mentioned.txt", "other=hunter2\n");
      expect(await resultOf(`@mentioned.txt ${agent.read(mentioned)}`)).toContain("other=[secret]");
      expect(agent.model.requests.map(({ text }) => text).join()).not.toContain("hunter2");
    },
  );

  test("a resumed session has its entries, its guard, and no secret in its history", async () => {
    await agent.prompt(agent.read(scratch.path("hunter2.txt")));
    const [, sum] = /The sum is (\d+)/.exec(await agent.prompt(task("tally", { add: 1 })));
    const resumed = await agent.resume();
    scratch.defer(() => resumed.close());
    expect(await resumed.prompt(task("tally", { add: 1 }))).toContain(`The sum is ${Number(sum) + 1}.`);
    expect(await resumed.prompt(agent.bash("touch BLOCK"))).toContain("The gate says no.");
    expect(scratch.read("heard.log")).toContain("session_start resume");
    expect(agent.model.requests.at(-1).toolResults.filter((text) => text.includes("hunter2"))).toEqual([]);
  });
});
