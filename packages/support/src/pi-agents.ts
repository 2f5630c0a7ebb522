/** How an extension runs Pi's own agent loop, and so Pi's own tools: through Pi's SDK, or by starting `pi --mode json`. */
const RUNS_PI = /\b(?:createAgentSession\w*|new AgentSession|agentLoop)\(|["']--mode["'],\s*["'](?:json|rpc)["']/;

/** Whether this code starts agents whose calls would bypass the tool path. It finds honest code, and none that hides. */
export function startsPiAgents(code: string): boolean {
  return RUNS_PI.test(code);
}
