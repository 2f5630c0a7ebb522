// A guard that cannot answer lets no call through, in any real agent.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createScratch } from "../../support/index.ts";
import { CONTRACT, exportTo, TARGETS } from "../support.ts";
import { startAgentWith } from "./agents.ts";

describe.each(TARGETS)("%s", { timeout: 600_000 }, (target) => {
  test("a guard that cannot load refuses calls, and says why", async () => {
    const scratch = createScratch();
    const folder = await exportTo(scratch, target, CONTRACT);
    rmSync(join(folder, "extension/words.ts.mjs"));
    const agent = await startAgentWith(scratch, target, [folder]);
    expect(await agent.prompt(agent.bash("touch ran"))).toMatch(/Result: .*contract did not start.*words/s);
    expect(scratch.exists("ran")).toBe(false);
  });

  // In the other two the extension shares the agent's thread, so one that holds it stops everything.
  test.for(target === "claude" ? ["DIE", "SPIN"] : ["DIE"])(
    "no call runs once a guard's process meets %s",
    async (word) => {
      const scratch = createScratch();
      const agent = await startAgentWith(scratch, target, [await exportTo(scratch, target, CONTRACT)]);
      const shown = [await agent.prompt(agent.bash(`touch ${word}`)), await agent.prompt(agent.bash("touch later"))];
      if (target === "claude") for (const each of shown) expect(each).toContain("its process has ended (SIGKILL)");
      expect([scratch.exists(word), scratch.exists("later")]).toEqual([false, false]);
    },
  );
});
