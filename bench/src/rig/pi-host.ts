import { existsSync } from "node:fs";
import { join } from "node:path";
import { Agent, type Launch } from "./agent.ts";
import type { InstantModel } from "./model.ts";
import { REPOSITORY } from "./programs.ts";
import type { Scratch } from "./scratch.ts";
import type { Workplace } from "./session.ts";

export interface PiHostOptions {
  /** Defaults to the command as it is built in this repository. */
  readonly entry?: string;
  readonly api?: "openai-completions" | "anthropic-messages";
  /** The model's switches in `models.json`. */
  readonly compat?: object;
  readonly nodeOptions?: readonly string[];
  readonly probed?: boolean;
  /** The default is so wide that no conversation is compacted. */
  readonly contextWindow?: number;
}

export function builtCommand(): string {
  const entry = join(REPOSITORY, "packages/cli/dist/pi-host.js");
  if (!existsSync(entry)) throw new Error("The command is not built. Run pnpm build:command first");
  return entry;
}

/** pi-host with its default settings. Its home holds only the model's address. */
export function piHostLaunch(scratch: Scratch, modelUrl: string, options: PiHostOptions = {}): Launch {
  const { entry = builtCommand(), api = "openai-completions", compat, nodeOptions = [], probed } = options;
  const baseUrl = api === "openai-completions" ? `${modelUrl}/v1` : modelUrl;
  const cost = { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25 };
  const models = [
    { id: "instant", cost, input: ["text", "image"], contextWindow: options.contextWindow ?? 100_000_000 },
  ];
  scratch.write("home/.pi-host/models.json", {
    providers: { bench: { baseUrl, api, compat, apiKey: "none", models } },
  });
  const args = [...nodeOptions, entry, "acp", "--model", "bench/instant"];
  return { command: process.execPath, args, cwd: scratch.project, env: scratch.env, probed };
}

/** An initialized pi-host that can be asked for its vitals. */
export async function startPiHost(
  scratch: Scratch,
  model: InstantModel,
  options: PiHostOptions = {},
): Promise<Workplace & AsyncDisposable> {
  const agent = new Agent(piHostLaunch(scratch, model.url, { probed: true, ...options }));
  await agent.initialize();
  return { agent, model, cwd: scratch.project, [Symbol.asyncDispose]: () => agent[Symbol.asyncDispose]() };
}
