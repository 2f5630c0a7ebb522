// The hooks module of an exported plugin. It has no Node, so it holds the extension's process and passes each hook on.
// Claude Code reads this source before it loads it: `$` is only ever written `$.noun.verb(…)`, or passed to a function.
import type { Json } from "@pi-host/support/json";
import { OWN_READ_AFTER_MS } from "../limits.ts";
import type { Exported } from "../runtime/exported.ts";
import type { CallEvent, Engine, On, TurnEnd } from "./engine.ts";
import { Peer } from "./peer.ts";
import type { Admitted, Listing, ModMethods, ServerMethods, TheirCall } from "./protocol.ts";

/** The export writes it above this module's code. */
declare const EXPORTED: Exported;

const STDERR_KEPT = 500;
/** A file's text that Claude Code adds without a call: after a compaction, for an `@`, or when the file has changed. */
const FILE_ATTACHMENTS = new Set(["file", "edited_text_file"]);

interface Link {
  readonly peer: Peer<ServerMethods>;
  readonly token: unknown;
  readonly unsent: string[];
  wake?(): void;
  stderr: string;
}

let linking: Promise<Link> | undefined;
let opening: Promise<unknown> | undefined;
let hasUI = false;
/** The extension's name for each of its tools, by Claude Code's. */
const ownTools = new Map<string, string>();
const commands = new Set<string>();
/** The calls that are admitted and not over, by id. */
const calls = new Map<string, Admitted & { input: string; hasEnded?: boolean }>();
/** The extension's subagents that are starting, and those that it waits for. */
const spawning = new Set<Promise<unknown>>();
const children = new Map<string, (end: TurnEnd) => void>();

function messageOf(error: unknown): string {
  return String(Object(error).message ?? Object(error).kind ?? error);
}

function refusal(cause: unknown): string {
  return `Refused, because the guard ${EXPORTED.name} gave no answer: ${messageOf(cause)}. Mend or disable that plugin, and restart Claude Code.`;
}

function methodsOf($: Engine): ModMethods {
  return {
    notify: ({ text }) => $.ui.log(text),
    ask: ({ question, options }) => $.ui.ask(question, options),
    async complete({ model, ...request }, signal) {
      const answer = await $.model.complete({ ...request, model: model ?? (await $.session.model()) }, { signal });
      if (!answer.isAnswered && answer.reason !== "empty-reply")
        throw new Error(`The model gave no answer: ${answer.reason}`);
      return { text: answer.text ?? "", usage: answer.usage };
    },
    async runChild({ key, ...child }) {
      const started = (async () => {
        const { agentId, deny } = await $.agent.spawn(child);
        if (!agentId) throw new Error(`Claude Code did not start the subagent: ${deny}`);
        const ended = new Promise<TurnEnd>((resolve) => children.set(agentId, resolve));
        await (await linkOf($)).peer.request("childStarted", { key, agentId });
        return { ended };
      })();
      spawning.add(started);
      const { ended } = await started.finally(() => spawning.delete(started));
      const { answer, reason, usage } = await ended;
      if (reason !== "answer") throw new Error(`The subagent ended without an answer: ${reason}`);
      return { text: answer, usage };
    },
  };
}

function end($: Engine, link: Link, cause: unknown): void {
  if (!link.peer.hasEnded) $.ui.log(`Extension ${EXPORTED.name} has stopped: ${messageOf(cause)}`);
  link.peer.end(new Error(messageOf(cause)));
}

/** Reads one piece. Claude Code answers reads in order, and one that is cut short takes nothing. */
async function read($: Engine, link: Link): Promise<void> {
  const { exit, stream, text = "" } = await $.process.read({ token: link.token });
  if (exit) end($, link, `its process has ended (${exit.signal ?? exit.code}) ${link.stderr}`.trim());
  else if (stream === "stdout") link.peer.receive(text);
  else link.stderr = (link.stderr + text).slice(-STDERR_KEPT);
}

// A cancel aborts every call on `$` that the cancelled hook has made. These two loops belong to the session's start instead.
async function keepReading($: Engine, link: Link): Promise<void> {
  while (!link.peer.hasEnded) await read($, link);
}

async function keepSending($: Engine, link: Link): Promise<void> {
  while (!link.peer.hasEnded) {
    const text = link.unsent.shift();
    if (text !== undefined) await $.process.send({ token: link.token, text });
    else {
      await new Promise<void>((resolve) => {
        link.wake = resolve;
      });
    }
  }
}

async function startProcess($: Engine): Promise<Link> {
  const { token } = await $.process.open({ argv: ["node", `${$.plugin.root}/index.js`] }).catch((error: unknown) => {
    const problem = `it needs Node 22.19 or later on PATH (${messageOf(error)})`;
    $.ui.log(`Extension ${EXPORTED.name} did not start: ${problem}`);
    throw new Error(problem);
  });
  const write = (text: string): void => {
    link.unsent.push(text);
    link.wake?.();
  };
  const link: Link = { peer: new Peer(write, methodsOf($)), token, unsent: [], stderr: "" };
  Promise.all([keepReading($, link), keepSending($, link)]).catch((error: unknown) => end($, link, error));
  return link;
}

/** A process that has ended is not started again: a guard that has lost its memory might let through what it held. */
function linkOf($: Engine): Promise<Link> {
  linking ??= startProcess($);
  return linking;
}

/** A hook's few seconds stand still only during a call of its own on `$`, so a long wait does some of the reading. */
async function waitFor<Value>($: Engine, work: Promise<Value>): Promise<Value> {
  let isDone = false;
  const done = work.finally(() => {
    isDone = true;
  });
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise((resolve) => {
    timer = setTimeout(resolve, OWN_READ_AFTER_MS);
  });
  await Promise.race([done, late]).finally(() => clearTimeout(timer));
  const link = await linkOf($);
  try {
    while (!isDone && !link.peer.hasEnded) await Promise.race([done, read($, link)]);
  } catch {
    // The hook was cancelled, and its read with it. Any other failure reaches `done`.
  }
  return done;
}

async function list($: Engine, listing: Listing): Promise<void> {
  const failed = (name: string) => (error: unknown) => $.ui.log(`${name} is not available: ${messageOf(error)}`);
  for (const tool of listing.tools) {
    if ([...ownTools.values()].includes(tool.name)) continue;
    await $.tool.register(tool).then((listed) => ownTools.set(listed.tool, tool.name), failed(tool.name));
  }
  for (const command of listing.commands) {
    if (commands.has(command.name)) continue;
    await $.command.register(command).then(() => commands.add(command.name), failed(`/${command.name}`));
  }
}

async function openSession($: Engine): Promise<void> {
  const [{ peer }, id, cwd, turns] = await Promise.all([linkOf($), $.session.id(), $.session.cwd(), $.session.turns()]);
  await list($, await peer.request("open", { id, cwd, hasUI, isResumed: turns > 0 }));
}

/** Asks the extension's process. No `session.start` follows a `/clear`, so any hook may open the session. */
function ask<Name extends keyof ServerMethods>(
  $: Engine,
  method: Name,
  params: Parameters<ServerMethods[Name]>[0],
  signal?: AbortSignal,
): Promise<Awaited<ReturnType<ServerMethods[Name]>>> {
  opening ??= openSession($);
  const answer = opening.then(async () => (await linkOf($)).peer.request(method, params, signal));
  return waitFor($, answer) as Promise<Awaited<ReturnType<ServerMethods[Name]>>>;
}

function callOf({ tool, tool_use_id: id, agentId, consent, requestMeta, ...input }: CallEvent): TheirCall {
  return { id, tool, input, agentId, own: ownTools.get(tool) };
}

/** The shell stays where a `cd` took it, and a subagent may have a folder of its own. */
async function placed($: Engine, call: TheirCall): Promise<TheirCall> {
  return { ...call, cwd: await $.session.cwd() };
}

function withInput(event: CallEvent, input: Json): CallEvent {
  const { input: old } = callOf(event);
  const reserved = Object.entries(event).filter(([key]) => !Object.hasOwn(old, key));
  return { ...input, ...Object.fromEntries(reserved) } as CallEvent;
}

/** The extension's own dialog comes through the hooks as a call, and a gate that opens one would open the next. */
function isOwnDialog($: Engine, tool: string, origin: { plugin: string }): boolean {
  return tool === "AskUserQuestion" && origin.plugin === $.plugin.name;
}

export function register(on: On): void {
  on("session.start", async ($, e, next) => {
    hasUI = e.isInteractive;
    opening ??= openSession($);
    await waitFor($, opening);
    return next(e);
  }).catch((_$, e, next) => next(e));

  on("session.end", async ($, e, next) => {
    if (opening) await ask($, "close", { reason: e.reason });
    opening = undefined;
    return next(e);
  }).catch((_$, e, next) => next(e));

  on("prompt.submit", async ($, e, next) => {
    if (e.command || e.isMeta || e.origin.kind === "task-notification") return next(e);
    const routed = await ask($, "prompt", { text: e.text });
    if ("drop" in routed) return routed;
    await list($, routed.listing);
    return next({ ...e, text: routed.text });
  }).catch((_$, e, next) => (EXPORTED.guardsPrompts && !next.called ? { drop: refusal(next.error) } : next(e)));

  on("prompt.compose", async ($, e, next) => {
    const composed = await next(e);
    const text = (await ask($, "sections", { tools: e.tools })).join("\n\n");
    return text ? { sections: [...composed.sections, { id: $.plugin.name, text, scope: "session" }] } : composed;
  }).catch((_$, e, next) => next(e));

  // No redactor would see these. Without them the model reads the file with a call.
  on("prompt.attachment", async ($, e, next) => {
    if (FILE_ATTACHMENTS.has(e.type) && (await ask($, "handlesResults", {}))) return { text: null };
    return next(e);
  }).catch((_$, e, next) => (EXPORTED.guardsCalls && !next.called ? { text: null } : next(e)));

  on("command.run", async ($, e, next) => {
    if (!commands.has(e.command)) return next(e);
    return { text: await ask($, "command", { name: e.command, args: e.args }, next.signal) };
  }).catch((_$, e, next) => (next.called ? next(e) : { text: `/${e.command} failed: ${messageOf(next.error)}` }));

  on("turn.start", async ($, e, next) => {
    if (!e.agentId) await ask($, "turn", { phase: "start" });
    return next(e);
  }).catch((_$, e, next) => next(e));

  on("turn.complete", async ($, e, next) => {
    if (e.agentId) {
      await Promise.allSettled(spawning);
      children.get(e.agentId)?.(e);
      children.delete(e.agentId);
    } else await ask($, "turn", { phase: "end", aborted: e.isAborted });
    return next(e);
  }).catch((_$, e, next) => next(e));

  // A hook that fails is skipped unless its `.catch` answers, so each of the next three refuses there.
  on("tool.call", async ($, e, next) => {
    if (isOwnDialog($, e.tool, next.origin)) return next(e);
    if (e.agentId) await Promise.allSettled(spawning);
    const theirs = callOf(e);
    const admitted = await ask($, "admit", await placed($, theirs), next.signal);
    if (admitted.deny !== undefined) return admitted;
    const call = { ...admitted, input: JSON.stringify(admitted.changed ?? theirs.input), hasEnded: false };
    calls.set(theirs.id, call);
    let reason = "Claude Code did not run it.";
    try {
      const result = await next(admitted.changed ? withInput(e, admitted.changed) : e);
      reason = result.deny ?? result.text ?? reason;
      return result;
    } finally {
      calls.delete(theirs.id);
      if (!call.hasEnded) await ask($, "refuse", { id: theirs.id, reason, cancelled: next.signal.aborted });
    }
  }).catch((_$, e, next) => (EXPORTED.guardsCalls && !next.called ? { deny: refusal(next.error) } : next(e)));

  on("tool.check", async ($, e, next) => {
    const verdict = await next(e);
    const id = e.tool_use_id ?? "";
    if (!calls.get(id)?.wants.check) return verdict;
    return ask($, "check", { id, verdict, unattended: e.approver === undefined });
  }).catch((_$, e, next) => (EXPORTED.guardsCalls ? { decision: "deny", reason: refusal(next.error) } : next(e)));

  on("tool.run", async ($, e, next) => {
    if (isOwnDialog($, e.tool, next.origin)) return next(e);
    const theirs = callOf(e);
    const call = calls.get(theirs.id);
    if (!call || call.wants.start || call.input !== JSON.stringify(theirs.input)) {
      const answer = await ask($, "start", await placed($, theirs), next.signal);
      if (answer) return answer;
    }
    const ran = await next(e);
    if (call) call.hasEnded = true;
    const isWanted = call?.wants.result ?? true;
    const result = isWanted ? ran : { isError: ran.isError === true || ran.deny !== undefined };
    const passed = await ask($, "finish", { id: theirs.id, result }, next.signal);
    return (isWanted && passed) || ran;
  }).catch((_$, e, next) => (EXPORTED.guardsCalls ? { deny: refusal(next.error) } : next(e)));
}
