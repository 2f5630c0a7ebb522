import { expect, test } from "vitest";
import { floor } from "../../bench/src/compare/contenders.ts";
import { Agent } from "../../bench/src/rig/agent.ts";
import { InstantModel } from "../../bench/src/rig/model.ts";
import { piHostLaunch } from "../../bench/src/rig/pi-host.ts";
import { serverEntry } from "../../bench/src/rig/programs.ts";
import { Scratch } from "../../bench/src/rig/scratch.ts";
import { Session } from "../../bench/src/rig/session.ts";

test.each([
  ["pi-host", piHostLaunch],
  ["the floor", floor.prepare],
])("the benchmarks' client, model and server get %s through one checked MCP call", async (_, prepare) => {
  using scratch = new Scratch();
  using model = await InstantModel.start();
  await using agent = new Agent(prepare(scratch, model.url));
  await agent.initialize();
  const session = await Session.open({ agent, model, cwd: scratch.project }, [serverEntry("bare")]);
  await expect(session.callServer()).resolves.toBeUndefined();
});
