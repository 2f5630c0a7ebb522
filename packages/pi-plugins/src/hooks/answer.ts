import { oneLine } from "@pi-host/core";
import { isRecord, type Json, parseJson, withoutNulls } from "@pi-host/support/json";
import * as z from "zod";
import type { Hook, HookEventName } from "../formats/hooks.ts";
import { reasonOf } from "../formats/source.ts";

const EVENTS_THAT_READ_STDOUT: readonly HookEventName[] = ["UserPromptSubmit", "SessionStart"];
/** What shells and `env` say of a script whose first line ends in a carriage return. */
const CRLF_SYMPTOM = /required file not found|bad interpreter|\r.|\\r['’]/;

/** What a shell answers with when it finds no program or cannot start it, and what Node and Python say of missing code. */
const NOT_STARTED = { codes: [126, 127], words: /MODULE_NOT_FOUND|ModuleNotFoundError|No module named/ };

/** A hook that ran to its end and reported an error. In Claude Code's protocol that is no objection. */
export class HookError extends Error {}

/** What one hook has said, whatever its type. Each event takes the parts that mean something to it. */
export interface Answer {
  /** Why the hook objects: exit code 2, `decision: "block"` or a denial. */
  readonly objection?: string;
  readonly permission?: { readonly decision: "allow" | "ask" | "deny"; readonly reason?: string };
  /** Text for the model. */
  readonly context?: string;
  /** Text for the user. */
  readonly message?: string;
  /** Set when the run must end after this turn: what the user is told. */
  readonly stop?: string;
  readonly updatedInput?: Json;
  readonly updatedOutput?: unknown;
  readonly title?: string;
  /** Fields that ask for something that is not done here. */
  readonly ignored?: readonly string[];
}

const text = z.string().optional();
const input = z.record(z.string(), z.unknown()).optional();
const lenient = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess((value) => (isRecord(value) ? withoutNulls(value) : value), z.looseObject(shape));

const outputSchema = lenient({
  continue: z.boolean().optional(),
  stopReason: text,
  systemMessage: text,
  decision: z.enum(["approve", "block"]).optional(),
  reason: text,
  hookSpecificOutput: lenient({
    hookEventName: z.string("is missing"),
    permissionDecision: z.enum(["allow", "ask", "deny", "defer"]).optional(),
    permissionDecisionReason: text,
    additionalContext: text,
    sessionTitle: text,
    updatedInput: input,
    decision: lenient({
      behavior: z.enum(["allow", "deny"]),
      message: text,
      interrupt: z.boolean().optional(),
      updatedInput: input,
    }).optional(),
  }).optional(),
});

/** Reads a hook's JSON answer. Throws when it does not fit. */
export function readJsonAnswer({ event }: Hook, json: unknown): Answer {
  const { data: output, error } = outputSchema.safeParse(json);
  if (error) throw new HookError(`its answer does not fit: ${reasonOf(error)}`);
  const own = output.hookSpecificOutput;
  if (own && own.hookEventName !== event) throw new HookError(`its answer is for ${oneLine(own.hookEventName, 40)}`);

  const verdict = event === "PreToolUse" ? own?.permissionDecision : undefined;
  const reason = own?.permissionDecisionReason ?? output.reason;
  const request = event === "PermissionRequest" ? own?.decision : undefined;
  // Nothing here can put a call off until later, so the user decides it now.
  const decision = verdict === "defer" ? "ask" : (verdict ?? request?.behavior);
  const approves = event === "PreToolUse" && output.decision === "approve";
  const stops = output.continue === false || (request?.behavior === "deny" && request.interrupt);
  const ignored = Object.entries({
    terminalSequence: output.terminalSequence,
    initialUserMessage: own?.initialUserMessage,
    reloadSkills: own?.reloadSkills,
    updatedPermissions: request?.updatedPermissions,
  });
  return {
    objection: verdict === "deny" || output.decision === "block" ? (reason ?? "") : undefined,
    permission:
      decision || approves ? { decision: decision ?? "allow", reason: request?.message ?? reason } : undefined,
    context: own?.additionalContext,
    message: output.systemMessage,
    stop: stops ? (output.stopReason ?? request?.message ?? "") : undefined,
    updatedInput: request?.updatedInput ?? own?.updatedInput,
    updatedOutput: own?.updatedToolOutput ?? own?.updatedMCPToolOutput,
    title: own?.sessionTitle,
    ignored: ignored.flatMap(([field, value]) => (value ? field : [])),
  };
}

/** Reads what a command has printed, and its exit code. Throws when that means a failure. */
export function readExit(
  hook: Hook,
  { code, stdout, stderr }: { code: number; stdout: string; stderr: string },
): Answer {
  const printed = stdout.trim();
  const json = printed.startsWith("{") ? parseJson(printed) : undefined;
  let answer: Answer | undefined;
  try {
    if (json !== undefined) answer = readJsonAnswer(hook, json);
  } catch (error) {
    if (code !== 2) throw error;
  }
  if (code === 2) {
    const wakes = hook.action.type === "command" && hook.action.asyncRewake;
    return { ...answer, objection: answer?.objection || stderr.trim() || (wakes ? printed : "") };
  }
  if (answer) return answer;
  if (code === 0) return EVENTS_THAT_READ_STDOUT.includes(hook.event) ? { context: printed } : {};
  // A stack trace has its cause last, and anything else first.
  const lines = stderr.trim().split("\n");
  const cause = (lines[0]?.startsWith("Traceback") ? lines.at(-1) : lines[0]) ?? "";
  const advice = CRLF_SYMPTOM.test(cause)
    ? ". Check its script's first line, and that it has no CRLF line endings"
    : "";
  const message = `it ended with code ${code}${cause && `: ${oneLine(cause, 300)}`}${advice}`;
  const hasRun = code > 0 && code < 128 && !NOT_STARTED.codes.includes(code) && !NOT_STARTED.words.test(stderr);
  throw hasRun && !advice ? new HookError(message) : new Error(message);
}
