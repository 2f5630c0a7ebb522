import { Agent } from "../rig/agent.ts";
import { InstantModel } from "../rig/model.ts";
import { serverEntry } from "../rig/programs.ts";
import { Scratch } from "../rig/scratch.ts";
import { Session } from "../rig/session.ts";
import type { Contender } from "./contenders.ts";
import { FREE, isTitleRequest, Ledger } from "./ledger.ts";

const PROMPTS = 24;
const SERVER = ["--tools", "99", "--description-bytes", "400"];
/** Each serves an equal run of the prompts. */
const USED_TOOLS = ["lookup_17", "lookup_42", "lookup_68", "lookup_93"];
const RESULT_BYTES = 4_000;

/** One session in a new home, with every request charged. */
export async function measureShortBill(contender: Contender, prompts: number = PROMPTS): Promise<Ledger> {
  const ledger = new Ledger();
  using scratch = new Scratch();
  using model = await InstantModel.start();
  model.meter = (body, answer) => (isTitleRequest(body) ? FREE : ledger.charge(body, answer));
  await using agent = new Agent(contender.prepare(scratch, model.url));
  await agent.initialize();
  const session = await Session.open({ agent, model, cwd: scratch.project }, [serverEntry("bare", SERVER)]);
  for (let prompt = 0; prompt < prompts; prompt++) {
    const tool = USED_TOOLS[Math.floor((prompt * USED_TOOLS.length) / prompts)];
    await session.callServer({ tool, textBytes: RESULT_BYTES });
  }
  return ledger;
}
