import * as z from "zod";
import { compactionSchema } from "../../data/schemas.ts";
import type * as Events from "../events.ts";
import { observe, transform } from "./row.ts";

/** The hooks about compacting, rewinding and forking the conversation. */
export const historyRows = {
  /**
   * @keywords compaction, summary, custom, carryOver
   * @tasks customise or prevent compaction; keep a fact through compaction
   * @example
   * pi.on("session_before_compact", () => ({ carryOver: ["The staging server is on port 4100."] }));
   * pi.on("session_before_compact", ({ reason }) => ({ cancel: reason === "threshold" }));
   */
  session_before_compact: transform<Events.SessionBeforeCompactEvent>(
    "The older part of the conversation is about to be summarised. Cancel that, write the summary yourself, or add to `carryOver` what the model must keep word for word.",
  )(
    z.object({
      cancel: z.boolean().optional(),
      compaction: compactionSchema.optional(),
      carryOver: z.array(z.string()).optional(),
    }),
    {
      fold: (event, { cancel = event.cancel, compaction = event.compaction, carryOver = [] }) => ({
        ...event,
        cancel,
        compaction,
        carryOver: [...new Set([...(event.carryOver ?? []), ...carryOver])],
      }),
      children: "on request",
      stops: (event) => event.cancel === true,
      timeoutMs: 300_000,
    },
  ),

  /**
   * @keywords compaction, summary
   * @tasks do something after compaction
   * @example
   * pi.on("session_compact", ({ compactionEntry }) => pi.log.info(compactionEntry.summary));
   */
  session_compact: observe<Events.SessionCompactEvent>("The conversation was compacted.", {
    children: "on request",
    host: { span: "end" },
  }),

  /**
   * @keywords compaction
   * @tasks notice that a compaction failed
   * @example
   * pi.on("session_compact_failed", ({ errorMessage }) => pi.log.warn(errorMessage));
   */
  session_compact_failed: observe<Events.SessionCompactFailedEvent>("A compaction failed or was cancelled.", {
    children: "on request",
    host: { span: "end" },
  }),

  /**
   * @keywords undo, rewind, navigate, branch
   * @tasks prevent or confirm a rewind
   * @example
   * pi.on("session_before_tree", async (_event, ctx) => ({ cancel: !(await ctx.ui.confirm("Go back?")) }));
   */
  session_before_tree: transform<Events.SessionBeforeTreeEvent>(
    "The conversation is about to move to another point of its history, as with `/undo`. Cancel that.",
  )(z.object({ cancel: z.boolean().optional() }), { stops: (event) => event.cancel === true }),

  /**
   * @keywords undo, rewind, redo, branch
   * @tasks notice that the conversation was rewound
   * @example
   * pi.on("session_tree", ({ newLeafId }) => pi.log.info(`Now at ${newLeafId}`));
   */
  session_tree: observe<Events.SessionTreeEvent>(
    "The conversation has moved to another point of its history. Read your state again from `getBranch()`.",
  ),

  /**
   * @keywords duplicate, clone
   * @tasks prevent a fork of the session
   * @example
   * pi.on("session_before_fork", (_event, ctx) => ({ cancel: !ctx.isIdle() }));
   */
  session_before_fork: transform<Events.SessionBeforeForkEvent>(
    "The editor is about to copy this conversation into a new session. Cancel that.",
  )(z.object({ cancel: z.boolean().optional() }), { stops: (event) => event.cancel === true }),
};
