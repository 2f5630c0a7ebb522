import { isDeepStrictEqual } from "node:util";
import {
  type CommandInfo,
  ExtensionHost,
  errorMessage,
  type HookPayload,
  type ImageContent,
  ProcessScope,
  type ToolInfo,
  textOf,
  type Vote,
} from "@pi-host/core";
import type { Authorization, ChildRequest, PreparedToolCall, Verdict } from "@pi-host/core/host";
import type { Json } from "@pi-host/support/json";
import type { Agent } from "./agent.ts";
import { createBridge } from "./bridge.ts";
import { activateExported, type Exported } from "./exported.ts";
import { OpenCall, type Part } from "./open-call.ts";
import { foreignToolOf, type Use } from "./uses.ts";

/** Why a call must not run; or the call, with the agent's new arguments if a gate changed them. */
export type Admission =
  { readonly refusal: string; readonly terminate?: boolean } | { readonly call: OpenCall; readonly changed?: Json };

/** What becomes of a prompt. `stopped` tells the user why it goes no further. */
export type Routing = { readonly stopped: string } | { readonly text: string; readonly images?: ImageContent[] };

/** What the agent is to list. */
export interface Offer {
  readonly tools: readonly ToolInfo[];
  readonly commands: readonly CommandInfo[];
}

/** One for the process, so that `pi.shared` spans the agent's sessions. */
const scope = new ProcessScope();

export function reasonsTo(decision: Vote["decision"], votes: readonly Vote[]): string {
  const cast = votes.filter((vote) => vote.decision === decision);
  return cast.map(({ by, reason }) => reason || `The extension ${by} says ${decision}.`).join(" ");
}

/** An exported extension in one session of another agent. */
export class ExportedSession {
  readonly host: ExtensionHost;
  readonly #exported: Exported;
  readonly #agent: Agent;
  readonly #missingGuards = new Set<{ problem: string }>();
  /** The calls in their admission whose votes go to the agent, by id. */
  readonly #weighed = new Map<string, Authorization | undefined>();
  /** Where a running command's replies go. */
  #replies?: string[];
  #failure?: string;

  constructor(exported: Exported, agent: Agent) {
    this.#exported = exported;
    this.#agent = agent;
    const bridge = createBridge(exported, agent, {
      missingGuards: this.#missingGuards,
      toolCalls: { authorize: (call, authorization) => this.#authorize(call, authorization) },
      reply: (text) => {
        if (this.#replies) this.#replies.push(text);
        else agent.notify({ text, level: "info" });
      },
    });
    this.host = new ExtensionHost(bridge, { scope });
  }

  /** Loads the extension and, given a reason, tells it of the session. It never rejects. */
  async open(reason?: HookPayload<"session_start">["reason"]): Promise<this> {
    const { name, dir, guardsCalls, permissions } = this.#exported;
    const activation = await this.host.activate({
      name,
      source: dir,
      required: guardsCalls,
      sandboxed: permissions !== undefined,
      activate: (pi) => activateExported(pi, this.#exported, this.host),
    });
    if (!activation.ok) {
      this.#failure = activation.message;
      this.#agent.notify({ text: activation.message, level: "error" });
    } else if (reason) await this.host.observe("session_start", { reason });
    return this;
  }

  async close(reason: HookPayload<"session_shutdown">["reason"] = "quit"): Promise<void> {
    await this.host.observe("session_shutdown", { reason });
    await this.host.close();
  }

  /** No agent has our tool search, so deferred tools are listed too. */
  get offer(): Offer {
    const tools = this.host.tools.filter(({ active }) => active);
    const described = tools.map((tool) => ({
      ...tool,
      description: [tool.description, ...(tool.promptGuidelines ?? [])].join("\n"),
    }));
    return { tools: described, commands: this.host.commands };
  }

  /** Passes a prompt through `input`, and waits for the barriers. */
  async route(text: string, images?: ImageContent[]): Promise<Routing> {
    const { name, guardsPrompts } = this.#exported;
    if (this.#failure && guardsPrompts) return { stopped: `${this.#failure}. Mend or remove it to send prompts.` };
    try {
      const routed = await this.host.transform("input", { text, images, source: "rpc" });
      if (routed.handled) return { stopped: `The extension ${name} has handled this message.` };
      await this.host.waitForBarriers();
      return { text: routed.text, images: routed.images };
    } catch (error) {
      return { stopped: errorMessage(error) };
    }
  }

  /** Runs a slash command, and gives its replies. */
  async runCommand(name: string, args: string, signal?: AbortSignal): Promise<string> {
    const replies: string[] = [];
    this.#replies = replies;
    const status = await this.host.runCommand(name, args, signal);
    if (this.#replies === replies) this.#replies = undefined;
    if (status === "unknown") replies.push(this.#failure ?? `There is no command /${name}.`);
    if (status === "failed") replies.push(`/${name} failed.`);
    return replies.join("\n\n");
  }

  /** Takes a call through the gates and the votes. `child` is the extension's own subagent, if that makes it. */
  async admit(id: string, use: Use, signal: AbortSignal, child?: ChildRequest): Promise<Admission> {
    const refusal = this.#standingRefusal(use, child);
    if (refusal) return { refusal };
    const parts: Part[] = [];
    const call = new OpenCall(parts, use.isOwn === true);
    const refuse = async (reason: string, terminate?: boolean): Promise<Admission> => {
      await call.refuse({ outcome: "blocked", reason });
      return { refusal: reason, terminate };
    };

    let changed: Json | undefined;
    for (const [index, ours] of use.calls.entries()) {
      const { toolName, input } = ours;
      const toolCallId = index === 0 ? id : `${id}/${index}`;
      const foreign = use.isOwn ? undefined : foreignToolOf(ours, this.#agent.id, child?.cwd ?? this.#agent.cwd);
      if (this.#agent.weighsVotes) this.#weighed.set(toolCallId, undefined);
      const admitted = await (child?.host ?? this.host).admitTool({ toolCallId, toolName, input }, signal, foreign);
      const authorization = this.#weighed.get(toolCallId);
      this.#weighed.delete(toolCallId);
      if ("result" in admitted) return refuse(textOf(admitted.result.content), admitted.result.terminate);
      parts.push({ admitted, authorization });
      if (isDeepStrictEqual(admitted.prepared.input, input)) continue;
      try {
        if (!use.toTheirs) throw new Error("its arguments cannot be changed");
        changed = use.toTheirs(structuredClone(admitted.prepared.input));
      } catch (error) {
        return refuse(
          `${this.#exported.name} changed this call in a way that the tool cannot take: ${errorMessage(error)}`,
        );
      }
    }
    return { call, changed };
  }

  #standingRefusal({ calls }: Use, child?: ChildRequest): string | undefined {
    const [missing] = this.#missingGuards;
    const problem = missing?.problem ?? (this.#exported.guardsCalls ? this.#failure : undefined);
    if (problem) return `Tool calls are refused until a guard is mended or removed. ${problem}`;
    if (child?.signal.aborted) return "This subagent has been cancelled. Stop now.";
    // The agent would give the next subagent every tool.
    if (child?.isNarrowed && calls.some(({ toolName }) => toolName === "task"))
      return "This subagent may not start others.";
    return undefined;
  }

  async #authorize(call: PreparedToolCall, authorization: Authorization): Promise<Verdict> {
    const { toolCallId, toolName, card } = call;
    const deny = (why: string): Verdict => ({ outcome: "denied", reason: `${toolName} was not run. ${why}` });
    const { votes, signal } = authorization;
    const denial = reasonsTo("deny", votes);
    if (denial) return deny(denial);
    if (this.#weighed.has(toolCallId)) {
      this.#weighed.set(toolCallId, authorization);
      return { outcome: "allowed" };
    }

    const reason = scope.redact(reasonsTo("ask", votes));
    if (!reason) return { outcome: "allowed" };
    const { dialogs } = this.#agent;
    const title = scope.redact(card.title ?? toolName);
    const objection = reasonsTo(
      "deny",
      await authorization.review({ title, reason, explicit: true, unattended: !dialogs }),
    );
    if (objection) return deny(objection);
    if (!dialogs?.confirm) return deny(`It needs the user's word, and nobody can be asked here. ${reason}`);
    if (await dialogs.confirm({ title, message: reason }, signal)) return { outcome: "allowed" };
    return deny(`The user did not allow it. ${reason}`);
  }
}
