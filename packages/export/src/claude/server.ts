import { isDeepStrictEqual } from "node:util";
import { textOf, untilAborted, type Vote } from "@pi-host/core";
import type { ChildRequest, Dialogs, PreparedToolCall } from "@pi-host/core/host";
import { canonicalPath, isInside } from "@pi-host/support/paths";
import { protectionOf } from "../runtime/bridge.ts";
import type { Exported } from "../runtime/exported.ts";
import type { OpenCall } from "../runtime/open-call.ts";
import { ExportedSession, reasonsTo } from "../runtime/session.ts";
import { type Answer, bridgeTextModels, type TextModels } from "../runtime/text-models.ts";
import { Peer } from "./peer.ts";
import type {
  Admitted,
  Listing,
  ModMethods,
  ServerMethods,
  TheirCall,
  TheirResult,
  TheirUsage,
  TheirVerdict,
} from "./protocol.ts";
import { ourNameOf, ourResult, ownResult, theirResult, useOf } from "./uses.ts";

type Params<Name extends keyof ServerMethods> = Parameters<ServerMethods[Name]>[0];

interface Open {
  readonly call: OpenCall;
  /** With the arguments as the gates left them. */
  readonly theirs: TheirCall;
  readonly stop: AbortController;
}

/** Claude Code's dialog has this many choices at most. The user may type any other answer. */
const MAX_CHOICES = 4;

function dialogsOf(mod: Peer<ModMethods>): Dialogs {
  const ask = (question: string, options: readonly string[] | undefined, signal: AbortSignal) =>
    untilAborted(mod.request("ask", { question, options }), signal).catch(() => undefined);
  return {
    confirm: async ({ title, message }, signal) =>
      (await ask([title, message].filter(Boolean).join("\n"), ["Yes", "No"], signal)) === "Yes",
    select({ title, choices }, signal) {
      const others = choices.length > MAX_CHOICES ? `\nOr type one of: ${choices.slice(MAX_CHOICES).join(", ")}` : "";
      return ask(title + others, choices.length > 1 ? choices.slice(0, MAX_CHOICES) : [...choices, "None"], signal);
    },
    async input({ title }, signal) {
      const refusals = ["Skip", "Cancel"];
      const answer = await ask(title, refusals, signal);
      return refusals.includes(answer ?? "") ? undefined : answer;
    },
  };
}

function theirModel(name: string | undefined): string | undefined {
  if (name === undefined || name.startsWith("anthropic/")) return name?.slice("anthropic/".length);
  throw new Error(`Claude Code has only Anthropic's models, and not ${name}`);
}

function answerOf({ text, usage }: { text: string; usage?: TheirUsage }): Answer {
  if (!usage) return { text };
  const { input_tokens: input, output_tokens: output } = usage;
  const cache = { cacheRead: usage.cache_read_input_tokens, cacheWrite: usage.cache_creation_input_tokens };
  return { text, tokens: { input, output, ...cache } };
}

/** A tool of the extension's that pi-host would run without a question. */
function onlyLooks({ annotations, effects, owner, declaredEffects }: PreparedToolCall): boolean {
  const { writes, runs, fetches } = effects;
  const changesNothing = writes.length + runs.length + fetches.length === 0 && !annotations.openWorldHint;
  // The word of sandboxed code counts only as far as the sandbox holds it to it.
  return changesNothing && !owner.sandboxed && (annotations.readOnlyHint ?? declaredEffects !== undefined);
}

/** The extension's end of a Claude Code session. The mod passes each of its hooks on to a method here. */
export class ClaudeServer implements ServerMethods {
  readonly mod: Peer<ModMethods>;
  readonly #exported: Exported;
  readonly #calls = new Map<string, Open>();
  /** The extension's subagents: by its own id until Claude Code has given one, and then by that. */
  readonly #children = new Map<string, ChildRequest>();
  #current?: ExportedSession;
  #folder = "";

  constructor(exported: Exported, write: (line: string) => void) {
    this.#exported = exported;
    this.mod = new Peer(write, this);
  }

  async open({ id, cwd, hasUI, isResumed }: Params<"open">): Promise<Listing> {
    this.#folder = cwd;
    this.#current = new ExportedSession(this.#exported, {
      id: "claude",
      sessionId: id,
      cwd,
      weighsVotes: true,
      notify: ({ text }) => void this.mod.request("notify", { text }).catch(() => {}),
      dialogs: hasUI ? dialogsOf(this.mod) : undefined,
      models: bridgeTextModels(this.#models),
    });
    await this.#current.open(isResumed ? "resume" : "new");
    return this.#listing;
  }

  async close({ reason }: Params<"close">): Promise<void> {
    const session = this.#current;
    this.#current = undefined;
    await session?.close(reason === "resume" ? "resume" : "quit");
  }

  async prompt({ text }: Params<"prompt">): ReturnType<ServerMethods["prompt"]> {
    const routed = await this.#session.route(text);
    return "stopped" in routed ? { drop: routed.stopped } : { text: routed.text, listing: this.#listing };
  }

  sections({ tools }: Params<"sections">): Promise<string[]> {
    const { host } = this.#session;
    return host.promptSections(undefined, { tools: [...tools.map(ourNameOf), ...host.tools.map(({ name }) => name)] });
  }

  handlesResults(_params: object): boolean {
    return this.#session.host.hasHandlers("tool_result");
  }

  command({ name, args }: Params<"command">, signal: AbortSignal): Promise<string> {
    return this.#session.runCommand(name, args, signal);
  }

  turn({ phase, aborted = false }: Params<"turn">): Promise<void> {
    const { host } = this.#session;
    return phase === "start" ? host.observe("agent_start", {}) : host.observe("agent_settled", { aborted });
  }

  childStarted({ key, agentId }: Params<"childStarted">): void {
    const child = this.#children.get(key);
    if (child) this.#children.set(agentId, child);
  }

  async admit(theirs: TheirCall, signal: AbortSignal): Promise<Admitted | { deny: string }> {
    const session = this.#session;
    const stop = new AbortController();
    signal.addEventListener("abort", () => stop.abort());
    const admission = await session.admit(
      theirs.id,
      useOf(theirs),
      stop.signal,
      this.#children.get(theirs.agentId ?? ""),
    );
    if ("refusal" in admission) return { deny: admission.refusal };
    const { call, changed } = admission;
    this.#calls.set(theirs.id, { call, stop, theirs: { ...theirs, input: changed ?? theirs.input } });
    const { host } = session;
    const wants = {
      check: call.isOwn || call.votes.length > 0 || host.hasHandlers("permission_request"),
      start: call.isOwn || host.hasHandlers("tool_execution_start"),
      result: host.hasHandlers("tool_result") || host.hasHandlers("tool_execution_end"),
    };
    return { changed, wants };
  }

  async check({ id, verdict, unattended }: Params<"check">): Promise<TheirVerdict> {
    const call = this.#calls.get(id)?.call;
    if (!call || verdict.decision === "deny") return verdict;
    const wanted = reasonsTo("ask", call.votes);
    if (!wanted && verdict.decision === "allow") return verdict;

    const demanded = verdict.rule ?? verdict.hook ?? verdict.setting ?? verdict.plugin;
    const reason = wanted || (demanded && (verdict.reason ?? demanded)) || this.#protection(call);
    const allows = (votes: readonly Vote[]): boolean => !reason && votes.some(({ decision }) => decision === "allow");
    if (allows(call.votes) || (!reason && call.isOwn && call.prepared.every(onlyLooks))) return { decision: "allow" };
    const votes = await call.review({ reason, explicit: Boolean(wanted || demanded), unattended });
    const denial = reasonsTo("deny", votes);
    if (denial) return { decision: "deny", reason: denial };
    const question = wanted || reasonsTo("ask", votes);
    if (question) return { decision: "ask", reason: question };
    return allows(votes) ? { decision: "allow" } : verdict;
  }

  async start(theirs: TheirCall, signal: AbortSignal): Promise<TheirResult | undefined> {
    const refusal = await this.#admitAgain(theirs, signal);
    const open = this.#calls.get(theirs.id);
    if (refusal || !open) return { deny: refusal };
    if (!open.call.isOwn) return void (await open.call.start());
    this.#calls.delete(theirs.id);
    signal.addEventListener("abort", () => open.stop.abort());
    return ownResult(await open.call.run());
  }

  async finish({ id, result }: Params<"finish">, signal: AbortSignal): Promise<TheirResult | undefined> {
    const open = this.#calls.get(id);
    if (!open) throw new Error("the call is not known");
    this.#calls.delete(id);
    signal.addEventListener("abort", () => open.stop.abort());
    const { tool } = open.theirs;
    const passed = await open.call.finish(ourResult(tool, result));
    return open.stop.signal.aborted ? { deny: textOf(passed.content) } : theirResult(tool, result, passed);
  }

  async refuse({ id, reason, cancelled }: Params<"refuse">): Promise<void> {
    const open = this.#calls.get(id);
    this.#calls.delete(id);
    if (cancelled) open?.stop.abort();
    await open?.call.refuse({ outcome: cancelled ? "cancelled" : "denied", reason });
  }

  /** Another plugin, or the user, may have changed a call since its gates saw it. Resolves to why it must not run. */
  async #admitAgain(theirs: TheirCall, signal: AbortSignal): Promise<string | undefined> {
    const earlier = this.#calls.get(theirs.id);
    if (earlier && isDeepStrictEqual(useOf(earlier.theirs).calls, useOf(theirs).calls)) return undefined;
    this.#calls.delete(theirs.id);
    const admitted = await this.admit(theirs, signal);
    if (admitted.deny !== undefined) return admitted.deny;
    const asked = (call?: OpenCall): string => reasonsTo("ask", call?.votes ?? []);
    const question = asked(this.#calls.get(theirs.id)?.call);
    if (!admitted.changed && (!question || question === asked(earlier?.call))) return undefined;
    return `The call was changed after ${this.#exported.name} had seen it, and cannot run as it is now. ${question}`;
  }

  /** No vote lifts a question about a protected file, or about one outside the session's folder. */
  #protection({ prepared }: OpenCall): string | undefined {
    const cwd = this.#folder;
    for (const { effects } of prepared) {
      for (const path of [...effects.reads, ...effects.writes]) {
        if (!isInside(canonicalPath(cwd), canonicalPath(path))) return `${path} is outside the session's folder`;
        const why = protectionOf(this.#exported, cwd, effects.writes.includes(path) ? "edit" : "read", path);
        if (why) return `${path} ${why}`;
      }
    }
    return undefined;
  }

  get #session(): ExportedSession {
    if (!this.#current) throw new Error("its session has ended");
    return this.#current;
  }

  get #listing(): Listing {
    const { tools, commands } = this.#session.offer;
    return {
      tools: tools.map(({ name, description, parameters, deferred }) => {
        return { name, description, inputSchema: parameters, isDeferred: deferred };
      }),
      commands: commands.map(({ name, description, argumentHint }) => ({ name, description, argumentHint })),
    };
  }

  get #models(): TextModels {
    return {
      complete: async ({ model, system, maxTokens, signal }, prompt) =>
        answerOf(await this.mod.request("complete", { model: theirModel(model), system, prompt, maxTokens }, signal)),
      runChild: async (request, task) => {
        const { agent, cwd, system } = request;
        const prompt = [system, task].filter(Boolean).join("\n\n");
        this.#children.set(agent.id, request);
        const child = { key: agent.id, prompt, description: agent.label, model: theirModel(request.model), cwd };
        return answerOf(await this.mod.request("runChild", child));
      },
    };
  }
}
