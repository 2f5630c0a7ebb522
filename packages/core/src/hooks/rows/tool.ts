import * as z from "zod";
import { contentSchema, toolCardSchema } from "../../data/schemas.ts";
import type * as Events from "../events.ts";
import { gate, observe, transform, vote } from "./row.ts";

/** The hooks about a tool call, in the order of its life. */
export const toolRows = {
  /**
   * @keywords block, deny, guard, policy, protect, bash, unsafe, intercept
   * @tasks block a risky command or file edit; rewrite a tool's input; require approval for a tool; stop the agent from running or changing something; refuse a shell command such as rm or git push; deny writes outside a folder
   * @example
   * pi.on("tool_call", ({ input }) => {
   *   if (input.path.endsWith(".env")) return { block: true, reason: "It holds secrets." };
   * }, { tool: "read" });
   */
  tool_call: gate<Events.ToolCallEvent>(
    "A tool is about to run: built-in, an extension's, an MCP server's, or called from a script. Block it, or change `event.input` in place. The user is asked afterwards.",
    { aboutTool: true, changeable: "input" },
  ),

  /**
   * @keywords vote, approve, approval, auto-approve, confirm, allow, ask
   * @tasks ask the user before a command; let safe calls run without a question; require approval for a tool
   * @example
   * pi.on("tool_permission", ({ input }) => {
   *   if (input.command.includes("git push")) return { decision: "ask", reason: "This publishes commits" };
   * }, { tool: "bash" });
   */
  tool_permission: vote<Events.ToolPermissionEvent>(
    "A call has passed its gates. Vote to refuse it, to ask the user in every mode, or to run it unasked. `deny` beats `ask`, which beats `allow`, and no `allow` lifts read-only mode or a file's protection.",
  ),

  /**
   * @keywords question, waiting, attention, bell, approver
   * @tasks get notified when the agent waits for permission; answer a permission question automatically
   * @example
   * pi.on("permission_request", ({ title }) => void pi.exec("notify-send", ["pi-host asks", title]));
   */
  permission_request: vote<Events.PermissionRequestEvent>(
    "The user is about to be asked about a call. Return nothing to let the question come, or vote as in `tool_permission`: `deny` refuses, and `allow` answers a question that only the mode asks.",
  ),

  /**
   * @keywords audit, timing, trace
   * @tasks record every tool call
   * @example
   * pi.on("tool_execution_start", ({ toolName, args }) => pi.log.info(`${toolName} ${JSON.stringify(args)}`));
   */
  tool_execution_start: observe<Events.ToolExecutionStartEvent>("A call has passed its gates and starts to run.", {
    host: { aboutTool: true, span: "start" },
  }),

  /**
   * @keywords wrapper, confine, container, jail, environment, variables, nice
   * @tasks run shell commands in a container; set or remove a command's environment variables
   * @example
   * pi.on("before_spawn", ({ argv }) => ({ argv: ["nice", ...argv] }));
   */
  before_spawn: transform<Events.BeforeSpawnEvent>(
    "The shell tool is about to start a program, in the foreground or as a job. Return `argv`, `env` or `cwd` to replace it. Rules and the question have seen the command as it was.",
  )(
    z.object({
      argv: z.array(z.string()).min(1).optional(),
      env: z.record(z.string(), z.string()).optional(),
      cwd: z.string().optional(),
    }),
    { host: { aboutTool: true, conceals: "both", failsClosed: true } },
  ),

  /**
   * @keywords partial, live, stream
   * @tasks follow a running tool's output
   * @example
   * pi.on("tool_execution_update", ({ toolName }) => pi.log.debug(`${toolName} is making progress`));
   */
  tool_execution_update: observe<Events.ToolExecutionUpdateEvent>("A running tool has reported progress.", {
    host: { aboutTool: true },
    streaming: true,
  }),

  /**
   * @keywords output, postprocess, post-process, filter, sanitise, truncate
   * @tasks hide secrets in a tool's output; run a formatter or linter after an edit
   * @example
   * pi.on("tool_result", ({ content, isError }) => {
   *   if (isError) return { content: [...content, { type: "text", text: "See docs/troubleshooting.md." }] };
   * });
   */
  tool_result: transform<Events.ToolResultEvent>(
    'A tool has run. Change its result before it is stored or the model sees it. New `content` drops `structuredContent` unless you return that too. `null` clears `details` or `card`. When a handler fails, the result is withheld, unless it has `onError: "skip"`.',
  )(
    z.object({
      content: contentSchema.optional(),
      details: z.unknown().optional(),
      structuredContent: z.unknown().optional(),
      isError: z.boolean().optional(),
      card: toolCardSchema.nullable().optional(),
    }),
    {
      host: { aboutTool: true, conceals: "before", failsClosed: true },
      fold: (event, result) => ({
        ...event,
        content: result.content ?? event.content,
        details: result.details === null ? undefined : (result.details ?? event.details),
        card: result.card === null ? undefined : (result.card ?? event.card),
        // Otherwise a redactor of `content` would leave the secret in the structured copy.
        structuredContent: result.structuredContent ?? (result.content ? undefined : event.structuredContent),
        isError: result.isError ?? event.isError,
      }),
    },
  ),

  /**
   * @keywords audit, duration, measure, slow, metrics, failed
   * @tasks record how tool calls ended; time a tool call
   * @example
   * pi.on("tool_execution_end", ({ toolName, isError }) => pi.log.info(`${toolName}: ${isError ? "failed" : "ok"}`));
   */
  tool_execution_end: observe<Events.ToolExecutionEndEvent>("A call that started has its final result.", {
    host: { aboutTool: true, span: "end" },
  }),

  /**
   * @keywords span, outcome, denied, refused, invalid, finally
   * @tasks learn that a call was blocked, denied or cancelled; close what tool_call opened
   * @example
   * pi.on("tool_settled", ({ toolName, outcome }) => pi.log.info(`${toolName}: ${outcome}`));
   */
  tool_settled: observe<Events.ToolSettledEvent>(
    "A call is over, whether or not it ran. It fires once for every call that was requested.",
    { host: { aboutTool: true, span: "end" } },
  ),
};
