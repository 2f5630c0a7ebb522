import { dirname } from "node:path";
import { type ExtensionAPI, type ExtensionContext, errorMessage, oneLine, type ToolUse } from "@pi-host/core";
import { theirAgentName } from "@pi-host/support/claude-tools";
import type { Json } from "@pi-host/support/json";
import { formatDuration, sentence, startOf } from "@pi-host/support/text";
import { GUARD_EVENTS, type Hook, type HookEventName } from "../formats/hooks.ts";
import { LIMITS } from "../limits.ts";
import { ScriptTrust } from "../setup/project-scripts.ts";
import type { Settings } from "../setup/settings.ts";
import { conditionHolds } from "../translate/rules.ts";
import type { ToolTranslator } from "../translate/tools.ts";
import { type HookCall, perform } from "./actions.ts";
import { type Answer, HookError } from "./answer.ts";
import { type Delivery, forModel } from "./delivery.ts";
import type { SessionFiles } from "./session-files.ts";
import { transcriptOf } from "./transcript.ts";

/** Every hook has a timeout of its own, so the handler that runs them needs none. */
export const NO_DEADLINE: { readonly timeoutMs: number } = { timeoutMs: 2 ** 31 - 1 };
export const ENV_FILE = "hook-env.sh";

const MODES: Readonly<Record<string, string>> = {
  "accept-edits": "acceptEdits",
  "read-only": "plan",
  "allow-all": "bypassPermissions",
};
const WITH_MODE = /ToolUse|PermissionRequest|UserPromptSubmit|Stop$/;
/** The transcript may lag, as it does in Claude Code. Writing it for each tool call would cost more than the hook. */
const WITH_FRESH_TRANSCRIPT = /UserPromptSubmit|Stop$|Compact$|SessionEnd|Notification/;

export interface RunnerParts {
  readonly pi: ExtensionAPI;
  readonly settings: Settings;
  readonly tools: ToolTranslator;
  readonly files: SessionFiles;
  readonly delivery: Delivery;
  /** Claude Code's settings have its sandbox on. */
  readonly countsOnSandbox: boolean;
  /** The `env` of Claude Code's settings. */
  readonly env: Readonly<Record<string, string>>;
}

/** An answer, with the hook that gave it. */
export interface Said extends Answer {
  readonly hook: Hook;
}

export function nameOf({ event, file }: Hook): string {
  return `The ${event} hook in ${oneLine(file)}`;
}

function secondsOf({ action, event }: Hook): number {
  if (event === "SessionEnd") return Math.min(action.timeout ?? LIMITS.sessionEndSeconds, LIMITS.maxSessionEndSeconds);
  const isQuick = action.type === "prompt" || event === "UserPromptSubmit";
  return Math.min(action.timeout ?? (isQuick ? LIMITS.quickHookSeconds : LIMITS.hookSeconds), LIMITS.maxHookSeconds);
}

/** Picks the hooks of an event, and runs them side by side. */
export class HookRunner {
  /** The skills that have been used, whose hooks are then on. */
  readonly usedSkills: Set<string> = new Set();
  /** The agent that each running `task` call has asked for, by the call's id. */
  readonly agentsOfCalls: Map<string, unknown> = new Map();
  readonly parts: RunnerParts;
  readonly #hooks: Map<HookEventName, Hook[]>;
  readonly #scripts: ScriptTrust;
  readonly #told = new Set<Hook>();
  readonly #spent = new Set<Hook>();
  #promptId?: string;

  constructor(parts: RunnerParts, hooks: readonly Hook[]) {
    this.parts = parts;
    this.#hooks = Map.groupBy(hooks, ({ event }) => event);
    this.#scripts = new ScriptTrust(parts.pi);
  }

  has(...events: HookEventName[]): boolean {
    return events.some((event) => this.#hooks.has(event));
  }

  startPrompt(): void {
    this.#promptId = crypto.randomUUID();
  }

  agentTypeOf({ agent }: ExtensionContext): string | undefined {
    const call = agent?.toolCallId ?? "";
    return this.agentsOfCalls.has(call) ? theirAgentName(this.agentsOfCalls.get(call)) : agent?.label;
  }

  /** The hooks whose matcher takes one of `values`, or all for an event that has none. An `if` needs a `call`. */
  async select(
    event: HookEventName,
    ctx: ExtensionContext,
    values?: readonly string[],
    call?: ToolUse,
  ): Promise<Hook[]> {
    const distinct = new Map<string, Hook>();
    for (const hook of this.#hooks.get(event) ?? []) {
      const { action, agent, skill, source } = hook;
      const isOn = (!skill || this.usedSkills.has(skill)) && (!agent || agent === this.agentTypeOf(ctx));
      if (!isOn || this.#spent.has(hook) || (values && !values.some(hook.matches))) continue;
      if (action.if && !(call && (await conditionHolds(this.parts.pi, action.if, call)))) continue;
      // The same entry in two settings files runs once.
      distinct.set(
        JSON.stringify([source.kind === "plugin" && source.name, source.folder, skill, agent, action]),
        hook,
      );
    }
    return [...distinct.values()];
  }

  /** Selects and runs. */
  async fire(event: HookEventName, ctx: ExtensionContext, fields: Json, value?: string): Promise<Said[]> {
    return this.run(await this.select(event, ctx, value === undefined ? undefined : [value]), ctx, fields);
  }

  /** The answers are in the order of the hooks. */
  async run(hooks: readonly Hook[], ctx: ExtensionContext, fields: Json): Promise<Said[]> {
    const [first] = hooks;
    if (!first) return [];
    const input = { ...this.#commonFields(first.event, ctx), ...fields };
    const answers = await Promise.all(hooks.map((hook) => this.#start(hook, ctx, input)));

    const decisive = answers.filter((said) => said.objection !== undefined || said.permission || said.updatedInput);
    const named = decisive.length > 0 ? decisive.map(({ hook }) => hook) : hooks;
    ctx.setTraceLabel([...new Set(named.map(({ file }) => file))].join(", "));
    if (!/Compact$|SessionEnd|Notification/.test(first.event)) for (const said of answers) this.#heed(said, ctx);
    return answers;
  }

  /** Tells the user of a hook's trouble, once a session. */
  complain(hook: Hook, clause: string): void {
    const text = sentence(`${nameOf(hook)} ${clause}`);
    if (this.#told.has(hook)) this.parts.pi.log.info(text);
    else this.parts.pi.notify(text, "warning");
    this.#told.add(hook);
  }

  /** Acts on the parts of an answer that mean the same for every event. */
  #heed({ hook, message, stop, title, ignored = [] }: Said, ctx: ExtensionContext): void {
    const { pi, delivery } = this.parts;
    if (message) pi.notify(startOf(message, LIMITS.noticeCharacters));
    if (title?.trim()) pi.setSessionName(title);
    if (ignored.length > 0) this.complain(hook, `asks for ${ignored.join(" and ")}, which pi-host does not support`);
    if (stop === undefined || hook.event === "SessionStart") return;
    pi.notify(
      sentence(`${nameOf(hook)} stopped the run${stop && `: ${oneLine(stop, LIMITS.noticeCharacters)}`}`),
      "warning",
    );
    if (!hook.event.endsWith("Stop")) delivery.stopAfterTurn(ctx);
  }

  #commonFields(event: HookEventName, ctx: ExtensionContext): Json {
    const { pi, files, tools } = this.parts;
    const transcript = (name: string, childId?: string): string =>
      files.write(name, WITH_FRESH_TRANSCRIPT.test(event) ? transcriptOf(ctx, tools, childId) : undefined);
    const mode = pi.getModes().find(({ id }) => id === pi.getMode())?.permissions ?? "";
    const { agent } = ctx;
    return {
      session_id: pi.sessionId,
      transcript_path: transcript("transcript.jsonl"),
      cwd: ctx.cwd,
      prompt_id: this.#promptId,
      ...(WITH_MODE.test(event) && { permission_mode: MODES[mode] ?? "default" }),
      ...(agent && { agent_id: agent.id, agent_type: this.agentTypeOf(ctx) }),
      ...(agent && event === "SubagentStop" && { agent_transcript_path: transcript(`${agent.id}.jsonl`, agent.id) }),
      hook_event_name: event,
    };
  }

  /** Resolves to the hook's answer, or to an empty one as soon as the hook goes on in the background. */
  async #start(hook: Hook, ctx: ExtensionContext, input: Json): Promise<Said> {
    const { action, event } = hook;
    const isAsync = action.type === "command" && (action.async || action.asyncRewake);
    const detached = Promise.withResolvers<undefined>();
    const signal = isAsync ? this.parts.pi.signal : ctx.signal;
    const answer = this.#runOne({ hook, ctx, input, signal, detach: () => detached.resolve(undefined) });
    // After this event there is no background.
    if (event === "SessionEnd") return answer;
    const said = isAsync ? undefined : await Promise.race([answer, detached.promise]);
    if (!said) void this.#followInBackground(hook, ctx, answer);
    return said ?? { hook };
  }

  async #runOne(call: Omit<HookCall, "pi" | "settings" | "env">): Promise<Said> {
    const { hook, signal: cancel } = call;
    const { pi, settings, files } = this.parts;
    const timeoutMs = Math.ceil(secondsOf(hook) * 1000);
    const late = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    try {
      await this.#scripts.demand(hook);
      timer = setTimeout(() => late.abort(), timeoutMs);
      const env = {
        ...this.parts.env,
        CLAUDE_CODE_SESSION_ID: pi.sessionId,
        ...(hook.skill && { CLAUDE_SKILL_DIR: dirname(hook.file) }),
        ...(hook.event === "SessionStart" && { CLAUDE_ENV_FILE: files.write(ENV_FILE) }),
      };
      const signal = AbortSignal.any([cancel, late.signal]);
      const answer = await perform({ ...call, pi, settings, env, signal });
      if (hook.skill && hook.action.once) this.#spent.add(hook);
      return { ...answer, hook };
    } catch (error) {
      if (cancel.aborted || pi.signal.aborted) return { hook };
      const cause = late.signal.aborted ? `it did not finish within ${formatDuration(timeoutMs)}` : errorMessage(error);
      return this.#failed(hook, cause, { hasRun: error instanceof HookError });
    } finally {
      clearTimeout(timer);
    }
  }

  /** A guard that gave no verdict has not agreed, so the user decides. Any other hook that fails has said nothing. */
  #failed(hook: Hook, cause: string, { hasRun }: { hasRun: boolean }): Said {
    const { action, event } = hook;
    const reason = `${nameOf(hook)} failed: ${cause}`;
    if (action.onFailure === "block" && GUARD_EVENTS.test(event)) {
      this.complain(hook, `failed: ${cause}`);
      return { hook, objection: reason, permission: { decision: "deny", reason } };
    }
    const isAwaited = action.type !== "command" || !(action.async || action.asyncRewake);
    if (event === "PreToolUse" && isAwaited && !hasRun && action.onFailure !== "continue") {
      this.complain(hook, `failed, so its calls need your yes until it is mended or removed: ${cause}`);
      return { hook, permission: { decision: "ask", reason: sentence(reason) } };
    }
    this.complain(hook, `failed and was passed over: ${cause}`);
    return { hook };
  }

  /** It decides nothing. What it says reaches the model later, and with `asyncRewake` an objection wakes the model. */
  async #followInBackground(hook: Hook, ctx: ExtensionContext, answer: Promise<Said>): Promise<void> {
    const { pi, delivery } = this.parts;
    const mayWake = hook.action.type === "command" && hook.action.asyncRewake;
    const release = mayWake ? pi.holdRun(`the ${hook.event} hook of ${hook.source.name}`) : undefined;
    const { objection, context, message } = await answer;
    if (pi.signal.aborted) return;
    for (const text of [context, message]) if (text) delivery.tellMain(ctx, forModel(hook.event, text));
    if (mayWake && objection) delivery.continueMain(forModel(hook.event, objection));
    release?.();
  }
}
