import { readFileSync } from "node:fs";

/** How an extension runs Pi's own agent loop, and so Pi's own tools: through Pi's SDK, or by starting `pi --mode json`. */
const RUNS_PI = /\b(?:createAgentSession\w*|new AgentSession|agentLoop)\(|["']--mode["'],\s*["'](?:json|rpc)["']/;
const GUARDS_CALLS = /\.on\(\s*["'`]tool_call["'`]/;
const CODE_FILE = /\.[cm]?[jt]sx?$/;

/** What an extension's code says about it. This finds honest packages, and is no defence against one that hides. */
export interface PiCode {
  /** The calls of its agents would bypass the tool path. */
  readonly runsOwnAgents: boolean;
  readonly guardsCalls: boolean;
}

const known = new WeakMap<object, PiCode>();

/** The files are read once for each `version`. */
export function inspectPiCode(version: object, files: () => readonly string[]): PiCode {
  const last = known.get(version);
  if (last) return last;
  const found = { runsOwnAgents: false, guardsCalls: false };
  for (const file of files().filter((each) => CODE_FILE.test(each))) {
    const code = readFileSync(file, "utf8");
    found.runsOwnAgents ||= RUNS_PI.test(code);
    found.guardsCalls ||= GUARDS_CALLS.test(code);
  }
  known.set(version, found);
  return found;
}
