import type { AgentHost } from "../bridge/agent-host.ts";
import type { Origin } from "../host/origin.ts";
import type { SessionScope } from "../host/session-scope.ts";
import { ToolPath } from "../tools/tool-path.ts";
import type { ToolPathParts } from "../tools/tool-request.ts";
import type { Registries } from "./registries.ts";

/** The `AgentHost` of a child or a completion. */
export function agentHostFor(session: SessionScope, registries: Registries, origin: Origin): AgentHost {
  const { child, callers } = origin;
  const tools = child ? registries.tools.narrowed(child.mayUse) : registries.tools;
  const hooks: ToolPathParts["hooks"] = {
    hasRedactor: (...hook) => registries.hooks.hasRedactor(...hook),
    has: (name) => registries.hooks.has(name),
    fire: (name, payload, options) => registries.hooks.fire(name, payload, { ...options, origin }),
  };
  const toolPath = new ToolPath({ session, modes: registries.modes, tools, hooks, origin });
  return {
    hasHandlers: hooks.has,
    observe: (hook, event, signal) => hooks.fire(hook, event, { signal }) as Promise<void>,
    transform: (hook, event, signal, onChange) =>
      hooks.fire(hook, event, { signal, onChange }) as Promise<typeof event>,
    waitForBarriers: (signal) => registries.barriers.wait(signal),
    get tools() {
      return tools.all;
    },
    get declaredTools() {
      return tools.declared;
    },
    callTool: (call, signal = new AbortController().signal) => toolPath.run({ call, signal, callers }),
    admitTool: (call, signal, foreign) => toolPath.begin({ call, signal, callers }, foreign),
    refuseTool: (call, refusal, signal) => toolPath.run({ call, signal, callers }, refusal),
  };
}
