import { Agent, type Launch } from "../rig/agent.ts";
import { MB, meanTime } from "../rig/figures.ts";
import type { InstantModel } from "../rig/model.ts";
import type { ServerEntry } from "../rig/programs.ts";
import { Session } from "../rig/session.ts";

export const TURNS = 40;
export const SESSIONS = 10;

export interface Sample {
  readonly firstPromptMs: number;
  readonly turnMs: number;
  readonly furtherSessionMs: number;
  readonly firstMemoryMb: number;
  readonly lastMemoryMb: number;
  readonly questionsPerCall: number;
}

/** Of the agent and every helper that it started. The MCP servers are the user's, and do not count. */
function memoryMb(agent: Agent, server: ServerEntry): number {
  const serverCommand = [server.command, ...server.args].join(" ");
  const own = agent.processes.filter(({ command }) => command !== serverCommand);
  return own.reduce((sum, { residentBytes }) => sum + residentBytes, 0) / MB;
}

/** One life of an agent: a first prompt, more turns in that session, then more sessions. */
export async function measureRound(
  launch: Launch,
  model: InstantModel,
  server: ServerEntry,
  { turns, sessions }: { turns: number; sessions: number } = { turns: TURNS, sessions: SESSIONS },
): Promise<Sample> {
  const startedAt = performance.now();
  await using agent = new Agent(launch);
  const openAndCall = async (): Promise<Session> => {
    const session = await Session.open({ agent, model, cwd: launch.cwd }, [server]);
    await session.callServer();
    return session;
  };
  await agent.initialize();
  const first = await openAndCall();
  const firstPromptMs = performance.now() - startedAt;
  const firstMemoryMb = memoryMb(agent, server);

  const turnMs = await meanTime(turns, () => first.callServer());
  const furtherSessionMs = await meanTime(sessions - 1, openAndCall);
  const lastMemoryMb = memoryMb(agent, server);
  const questionsPerCall = agent.questions / (turns + sessions);
  return { firstPromptMs, turnMs, furtherSessionMs, firstMemoryMb, lastMemoryMb, questionsPerCall };
}
