import type { Activate } from "../api/extension-api.ts";
import type { HarnessBridge } from "../bridge/harness-bridge.ts";
import type { McpServerDefinition } from "../client-servers/client-mcp-server.ts";
import { type Effects, NO_EFFECTS } from "../data/effects.ts";
import type { ExtensionIdentity, LogRecord } from "../data/extension.ts";
import { type ModelInfo, textOf } from "../data/messages.ts";
import type { ToolInfo, ToolOutcome } from "../data/tool.ts";
import { ExtensionHost, type ExtensionHostOptions } from "../extension-host.ts";
import type { FiredHook, HookName, HookPayload } from "../hooks/table.ts";
import { Extension } from "../host/extension.ts";
import { ProcessScope } from "../host/process-scope.ts";
import { watchForLeaks } from "./leaks.ts";
import {
  type BridgeMembers,
  createMemoryBridge,
  type DialogAnswer,
  type DialogRecord,
  type MemoryWorld,
  type Recording,
} from "./memory-bridge.ts";
import { type ModelQuestion, type ModelReply, ScriptedModel } from "./scripted-model.ts";

export interface TestHostOptions extends MemoryWorld, ExtensionHostOptions {
  /** The servers that the editor passes. */
  readonly clientMcpServers?: readonly McpServerDefinition[];
  /** What `pi.getModels` lists and `pi.setModel` takes. The first is `ctx.model`. */
  readonly models?: readonly ModelInfo[];
  /** Adds to or replaces members of the in-memory bridge, such as `exec`, `fetch` and `home`. */
  readonly bridge?: Partial<BridgeMembers>;
}

/** A tool's outcome, with its text joined for easy assertions. */
export interface TestToolOutcome extends ToolOutcome {
  readonly text: string;
}

/** An event as a test writes it. A list of effects that is left out is empty. */
type TestEvent<Event> = Event extends { effects: Effects }
  ? Omit<Event, "effects"> & { effects?: Partial<Effects> }
  : Event;

type Responder = DialogAnswer | ((dialog: DialogRecord) => DialogAnswer | Promise<DialogAnswer>);

/** The real plugin host on an in-memory bridge. */
export interface TestHost extends Recording, AsyncDisposable {
  /** The plugin host itself, for what the members here do not cover. */
  readonly host: ExtensionHost;
  /** The agent's log. Empty when the test passes its own `scope`. */
  readonly logs: LogRecord[];
  /** Activates an extension, and throws when that fails. */
  activate(activate: Activate, identity?: Partial<ExtensionIdentity>): Promise<void>;
  /** Calls a hook's handlers, and resolves to the transformed event, the gate's verdict or the votes. */
  fire<Name extends HookName>(hook: Name, event: TestEvent<HookPayload<Name>>): Promise<FiredHook<Name>>;
  /** Waits for the barriers, and gives what the next model request would hold. */
  nextTurn(): Promise<{ tools: readonly ToolInfo[]; promptSections: string[] }>;
  /** Calls a tool as the model would, through the gates, the votes and `tool_result`. A vote to ask opens a `confirm`. */
  callTool(name: string, input?: unknown, signal?: AbortSignal): Promise<TestToolOutcome>;
  /** Runs a slash command, and throws when it is unknown or fails. */
  runCommand(name: string, args?: string): Promise<void>;
  /** Queues the answers to the next dialogs. A dialog without one answers no. */
  answer(...answers: Responder[]): void;
  /** Queues the model's answers to `ctx.complete` and to the turns of `ctx.runAgent`. */
  reply(...replies: ModelReply[]): void;
  /** What the model has been asked. */
  readonly modelQuestions: readonly ModelQuestion[];
  /** Ends the session, and throws when an extension left a timer, process, socket, server or watcher behind. */
  close(): Promise<void>;
}

/** Makes a host for one test. End it with `close`, or declare it with `await using`. */
export function createTestHost(options: TestHostOptions = {}): TestHost {
  const answers: Responder[] = [];
  const logs: LogRecord[] = [];
  const memory = createMemoryBridge(options, async (dialog) => {
    const answer = answers.shift();
    return typeof answer === "function" ? answer(dialog) : answer;
  });
  const model = new ScriptedModel();
  const members: BridgeMembers = { ...memory.bridge, ...model.bridge(options.models ?? []), ...options.bridge };
  const bridge: HarnessBridge = {
    ...members,
    environment: members,
    conversation: members,
    permissions: members,
    models: members,
  };
  const scope = options.scope ?? new ProcessScope({ log: (record) => logs.push(record) });
  const host = new ExtensionHost(bridge, { ...options, scope });
  host.setClientMcpServers(options.clientMcpServers ?? []);
  const leaks = watchForLeaks((author) => author instanceof Extension && author.session.bridge === bridge);
  let activations = 0;
  let calls = 0;
  let closing: Promise<void> | undefined;

  const close = (): Promise<void> => {
    closing ??= (async () => {
      await host.observe("session_shutdown", { reason: "quit" });
      await host.close();
      const left = await leaks.stop();
      if (left.length > 0) throw new Error(`Not cleaned up: ${left.join("; ")}. Release it in pi.registerCleanup.`);
    })();
    return closing;
  };

  return {
    ...memory.recording,
    host,
    logs,
    async activate(activate, identity) {
      const name = ++activations === 1 ? "extension" : `extension-${activations}`;
      const activation = await host.activate({ name, ...identity, activate });
      if (!activation.ok) throw new Error(activation.message);
    },
    fire(hook, event) {
      const { effects } = event as { effects?: Partial<Effects> };
      const whole = "toolCallId" in event ? { ...event, effects: { ...NO_EFFECTS, ...effects } } : event;
      return host.fire(hook, whole as HookPayload<typeof hook>);
    },
    async nextTurn() {
      await host.waitForBarriers();
      return { tools: host.declaredTools, promptSections: await host.promptSections() };
    },
    async callTool(toolName, input = {}, signal) {
      const outcome = await host.callTool({ toolCallId: `call-${++calls}`, toolName, input }, signal);
      return { ...outcome, text: textOf(outcome.result.content) };
    },
    async runCommand(name, args = "") {
      const status = await host.runCommand(name, args);
      if (status === "unknown") throw new Error(`There is no command /${name}`);
      if (status === "failed") throw new Error(memory.recording.notices.at(-1)?.text);
    },
    answer: (...next) => void answers.push(...next),
    reply: (...next) => void model.replies.push(...next),
    modelQuestions: model.questions,
    close,
    [Symbol.asyncDispose]: close,
  };
}
