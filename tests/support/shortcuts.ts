import { type AgentOptions, startAgent } from "./acp/agent.ts";
import { type ModelOptions, startModel } from "./model/endpoint.ts";
import { createScratch } from "./scratch.ts";

/** One pixel, in base64. */
export const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

interface SessionOptions extends AgentOptions, ModelOptions {
  /** By name: a whole module, or the body of `activate(pi)`, where `fs` and `tool` are in scope. */
  extensions?: Record<string, string>;
  /** Project files, by path. */
  files?: Record<string, string>;
  settings?: object;
  /** Further parameters of `session/new`. */
  open?: object;
}

const PRELUDE = `import fs from "node:fs";
const tool = (name, run, more) => ({
  name,
  description: name,
  parameters: { type: "object", properties: {} },
  execute: async (...args) => ({ content: [{ type: "text", text: String(await run(...args)) }] }),
  ...more,
});`;

/** The usual start: a scratch, a model, an agent and a new session. */
export async function startSession({ extensions = {}, files = {}, settings, open, ...options }: SessionOptions = {}) {
  const scratch = createScratch();
  const model = await startModel(scratch, options);
  scratch.settings(settings);
  for (const [path, text] of Object.entries(files)) scratch.write(path, text);
  for (const [name, code] of Object.entries(extensions)) {
    const source = /^\s*export /m.test(code) ? code : `${PRELUDE}\nexport async function activate(pi) {\n${code}\n}`;
    scratch.extension(`${name}.mjs`, source);
  }
  const agent = await startAgent(scratch, options);
  const session = await agent.newSession(open);

  /** Loads the session in a new process. End the old one first. */
  async function restart() {
    const next = await startAgent(scratch, options);
    return next.loadSession(session.id, open);
  }
  return { scratch, model, agent, session, restart };
}
