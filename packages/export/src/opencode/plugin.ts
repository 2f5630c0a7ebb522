import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { type Content, type Notice, type ToolResult, textOf } from "@pi-host/core";
import { type Json, recordOf } from "@pi-host/support/json";
import type { Agent } from "../runtime/agent.ts";
import { placesOf } from "../runtime/bridge.ts";
import { EntryLog } from "../runtime/entry-log.ts";
import type { Exported } from "../runtime/exported.ts";
import type { OpenCall } from "../runtime/open-call.ts";
import { ExportedSession, type Offer } from "../runtime/session.ts";
import { bridgeTextModels } from "../runtime/text-models.ts";
import { asItIs } from "../runtime/uses.ts";
import { type Asides, type Client, modelsOf } from "./client.ts";
import { useOf } from "./uses.ts";

interface CallInput {
  readonly tool: string;
  readonly sessionID: string;
  readonly callID: string;
}

/** A part of a message. */
interface Part {
  type: string;
  text?: string;
  synthetic?: boolean;
  sessionID?: string;
  callID?: string;
  state?: { status: string; error?: string; metadata?: Json };
}

/** A result: `content` for an MCP server's tool, and the rest for any other. */
interface Output {
  output?: string;
  metadata?: unknown;
  attachments?: unknown;
  content?: Content[];
  structuredContent?: unknown;
}

interface Event {
  readonly type: string;
  readonly properties: { sessionID?: string; info?: { id: string }; part?: Part; error?: { name?: string } };
}

/** One of the user's sessions, with its subagents. */
interface Root {
  readonly id: string;
  readonly session: ExportedSession;
  /** Aborts when the user cancels the run. */
  run: AbortController;
  wasCancelled?: boolean;
}

const COMMAND_NOTE = "The user ran a command, which is done. Repeat its answer word for word, and do nothing else.";

const said = (text: string): Content[] => [{ type: "text", text }];

function attachmentsOf(content: readonly Content[]): Json[] {
  const images = content.filter((part) => part.type === "image");
  return images.map(({ mimeType, data }) => ({ type: "file", mime: mimeType, url: `data:${mimeType};base64,${data}` }));
}

/** opencode gives the model the text of an MCP resource, so a redactor must see it as text. */
function withResourcesAsText(content: readonly Content[]): Content[] {
  return content.flatMap((part) => {
    const { text } = recordOf(recordOf(part).resource);
    return typeof text === "string" ? said(text) : part;
  });
}

/** What the model reads of a failed call: of one that was interrupted, its output so far. */
function failureOf({ state }: Part): string {
  const { interrupted, output } = state?.metadata ?? {};
  return interrupted === true && typeof output === "string" ? output : (state?.error ?? "");
}

/** Passes a result through `tool_result`, and writes what comes out into it. */
async function finish(call: OpenCall, output: Output): Promise<void> {
  const { metadata: details, structuredContent } = output;
  const content = withResourcesAsText(output.content ?? said(output.output ?? ""));
  const passed = await call.finish({ content, details, structuredContent });
  if (output.content) Object.assign(output, { content: passed.content, structuredContent: passed.structuredContent });
  else {
    output.output = textOf(passed.content);
    const metadata = { ...recordOf(passed.details) };
    // These repeat the output, for the screen.
    if (!isDeepStrictEqual(content, passed.content)) {
      for (const key of ["output", "preview"]) if (key in metadata) metadata[key] = output.output;
      delete metadata.display;
    }
    output.metadata = metadata;
    if (passed.isError) output.attachments = undefined;
  }
}

/** The user's sessions in one of opencode's folders, each with the extension running in it. */
class Sessions {
  readonly asides: Asides = new Map();
  /** The ids that opencode has announced as new. */
  readonly created = new Set<string>();
  /** Each session's root, by the id of that session. */
  readonly roots = new Map<string, Promise<Root>>();
  readonly #exported: Exported;
  readonly #client: Client;
  readonly #cwd: string;

  constructor(exported: Exported, client: Client, cwd: string) {
    this.#exported = exported;
    this.#client = client;
    this.#cwd = cwd;
  }

  /** opencode wants the tools and commands before it has a session, so the extension is activated once to name them. */
  async offer(): Promise<Offer> {
    const probe = await new ExportedSession(this.#exported, { ...this.#agent("listing"), notify() {} }).open();
    const { offer } = probe;
    await probe.host.close();
    return offer;
  }

  rootOf(id: string): Promise<Root> {
    const root = this.roots.get(id) ?? this.#open(id);
    this.roots.set(id, root);
    return root;
  }

  /**
   * Holds what `tool_result` has made of a failure. opencode stores that as it was, and sends it with every request.
   * A fork of the session keeps only the call's id and its text, so those name the log.
   */
  failureLog(part: Part): EntryLog {
    const digest = createHash("sha256")
      .update(`${part.callID}\n${failureOf(part)}`)
      .digest("hex");
    return new EntryLog(placesOf(this.#cwd).home, this.#exported.name, this.#agent(`failure-${digest}`));
  }

  async close(id: string): Promise<void> {
    const root = await this.roots.get(id);
    this.roots.delete(id);
    this.created.delete(id);
    if (root?.id === id) await root.session.close();
  }

  async #open(id: string): Promise<Root> {
    const found = await this.#client.session.get({ path: { id } }).catch(() => undefined);
    if (found?.data?.parentID) return this.rootOf(found.data.parentID);
    const agent = this.#agent(id);
    const session = await new ExportedSession(this.#exported, agent).open(this.created.has(id) ? "new" : "resume");
    return { id, session, run: new AbortController() };
  }

  #agent(sessionId: string): Agent {
    const client = this.#client;
    const { name } = this.#exported;
    const notify = ({ text: message, level }: Notice): void => {
      const logged = { service: name, message, level: level === "warning" ? "warn" : level };
      const toast = { title: name, message, variant: level };
      void Promise.allSettled([client.tui.showToast({ body: toast }), client.app.log({ body: logged })]);
    };
    const models = bridgeTextModels(modelsOf(client, sessionId, this.asides));
    return { id: "opencode", sessionId, cwd: this.#cwd, notify, models };
  }
}

/** opencode's plugin for an exported extension. */
export function adapt(exported: Exported): (input: { client: Client; directory: string }) => Promise<object> {
  return async ({ client, directory }) => {
    const sessions = new Sessions(exported, client, directory);
    const { tools, commands } = await sessions.offer();
    const calls = new Map<string, OpenCall>();
    /** The errors that are passing `tool_result` now. */
    const failing = new Map<string, Promise<void>>();
    const keyOf = ({ sessionID, callID }: Partial<CallInput>): string => `${sessionID} ${callID}`;
    const take = (key: string): OpenCall | undefined => {
      const call = calls.get(key);
      calls.delete(key);
      return call;
    };

    async function runOwn(_args: unknown, context: CallInput): Promise<object> {
      const result: ToolResult | undefined = await take(keyOf(context))?.run();
      if (!result) throw new Error("This call has not passed its gates.");
      const { content, isError, structuredContent } = result;
      const output = content.length > 0 ? textOf(content) : JSON.stringify(structuredContent ?? "");
      if (isError) throw new Error(output);
      return { output, attachments: attachmentsOf(content) };
    }

    /** `tool.execute.after` skips a call that has failed. Its part is where that shows. */
    function noteFailure(part: Part): Promise<void> | undefined {
      const key = keyOf(part);
      const call = part.state?.status === "error" ? take(key) : undefined;
      if (!call) return failing.get(key);
      const error = failureOf(part);
      const pass = async (): Promise<void> => {
        if (call.isOwn) return call.refuse({ outcome: "cancelled", reason: error });
        const text = textOf((await call.finish({ content: said(error), isError: true })).content);
        if (text !== error || error !== part.state?.error) sessions.failureLog(part).append("failure", text);
      };
      // One that could not be stored stays here, and fails each request that would send it.
      const passing = pass().then(() => void failing.delete(key));
      failing.set(key, passing);
      return passing;
    }

    async function endRun(id: string): Promise<void> {
      const root = await sessions.roots.get(id);
      if (root?.id !== id) return;
      const { run, wasCancelled = false } = root;
      if (wasCancelled) {
        Object.assign(root, { run: new AbortController(), wasCancelled: false });
        run.abort();
      }
      await root.session.host.observe("agent_settled", { aborted: wasCancelled });
    }

    return {
      tool: Object.fromEntries(
        tools.map(({ name, description }) => [name, { description, args: {}, execute: runOwn }]),
      ),
      // `args` takes only opencode's own zod. Core checks the arguments, and the model is given their schema here.
      async "tool.definition"({ toolID }: { toolID: string }, definition: Json) {
        const tool = tools.find(({ name }) => name === toolID);
        if (tool) definition.jsonSchema = tool.parameters;
      },

      async config(config: { command?: Json }) {
        const listed = commands.map(({ name, description }) => [name, { description, template: `/${name}` }]);
        config.command = { ...config.command, ...Object.fromEntries(listed) };
      },
      async "command.execute.before"(
        input: { command: string; sessionID: string; arguments: string },
        { parts }: { parts: Part[] },
      ) {
        if (!commands.some(({ name }) => name === input.command)) return;
        const { session } = await sessions.rootOf(input.sessionID);
        const answer = (await session.runCommand(input.command, input.arguments)) || "Done.";
        parts.splice(0, parts.length, { type: "text", text: `${COMMAND_NOTE}\n\n${answer}`, synthetic: true });
      },

      async "chat.message"({ sessionID }: CallInput, { parts }: { parts: Part[] }) {
        const { id, session } = await sessions.rootOf(sessionID);
        if (id !== sessionID) return;
        const [first, ...others] = parts.filter(({ type, synthetic }) => type === "text" && !synthetic);
        if (first) {
          const text = textOf([first, ...others]);
          const routed = await session.route(text);
          if ("stopped" in routed) throw new Error(routed.stopped);
          if (routed.text !== text) {
            first.text = routed.text;
            for (const other of others) parts.splice(parts.indexOf(other), 1);
          }
        }
        await session.host.observe("agent_start", {});
      },
      async "experimental.chat.system.transform"({ sessionID }: Partial<CallInput>, { system }: { system: string[] }) {
        if (!sessionID || sessions.asides.has(sessionID)) return;
        system.push(...(await (await sessions.rootOf(sessionID)).session.host.promptSections()));
      },

      // opencode refuses a call when this hook throws.
      async "tool.execute.before"(input: CallInput, { args }: { args: Json }) {
        const aside = sessions.asides.get(input.sessionID);
        if (aside === "completion") throw new Error("There are no tools here.");
        const { session, run } = await sessions.rootOf(input.sessionID);
        const isOwn = tools.some(({ name }) => name === input.tool);
        const use = isOwn ? asItIs(input.tool, args, true) : useOf(input.tool, args, directory);
        const admission = await session.admit(input.callID, use, aside?.signal ?? run.signal, aside);
        if ("refusal" in admission) throw new Error(admission.refusal);
        const { call, changed } = admission;
        if (changed) {
          for (const key of Object.keys(args)) delete args[key];
          Object.assign(args, changed);
        }
        calls.set(keyOf(input), call);
        if (!isOwn) await call.start();
      },
      async "tool.execute.after"(input: CallInput, output?: Output) {
        const call = take(keyOf(input));
        if (call) await finish(call, output ?? {});
      },
      async "experimental.chat.messages.transform"(_input: object, { messages }: { messages: { parts: Part[] }[] }) {
        const failed = messages.flatMap(({ parts }) => parts).filter(({ state }) => state?.status === "error");
        for (const part of failed) {
          await noteFailure(part);
          const passed = sessions.failureLog(part).reader.getEntries().at(-1);
          const { host } = (await sessions.rootOf(String(part.sessionID))).session;
          if (!host.hasHandlers("tool_result") && !passed) continue;
          const error = passed?.type === "custom" ? String(passed.data) : part.state?.error;
          part.state = { ...part.state, status: "error", error };
          // An interrupted call's output is sent only as the handlers left it. A cancel may come while they have it.
          if (part.state.metadata?.interrupted) part.state.metadata = { ...part.state.metadata, output: undefined };
        }
      },

      async event({ event: { type, properties } }: { event: Event }) {
        const id = properties.info?.id ?? properties.sessionID ?? "";
        if (type === "session.created") sessions.created.add(id);
        if (type === "session.deleted") await sessions.close(id);
        if (type === "session.idle") await endRun(id);
        if (type === "message.part.updated" && properties.part) await noteFailure(properties.part)?.catch(() => {});
        if (type === "session.error" && properties.error?.name === "MessageAbortedError") {
          const root = await sessions.roots.get(id);
          if (root?.id === id) root.wasCancelled = true;
        }
      },
      async dispose() {
        await Promise.all([...sessions.roots.keys()].map((id) => sessions.close(id)));
      },
    };
  };
}
