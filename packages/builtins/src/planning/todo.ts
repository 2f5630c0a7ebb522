import type { ExtensionAPI, PlanItem } from "@pi-host/core";
import * as z from "zod";
import { textResult } from "../support/text.ts";

const status = z.enum(["pending", "in_progress", "completed"]);
const parameters = z.object({ todos: z.array(z.object({ content: z.string().trim().min(1), status })) });

function progressOf(todos: readonly PlanItem[]): string {
  return `${todos.filter((todo) => todo.status === "completed").length} of ${todos.length} done`;
}

/** The `todo` tool, whose list is the editor's plan. */
export function activateTodo(pi: ExtensionAPI): void {
  pi.registerTool({
    name: "todo",
    mainOnly: true,
    executionMode: "sequential",
    description:
      "Replaces the task list that the user sees. Use it for work of three steps or more. Pass the whole list, keep " +
      "one task in_progress, and update it as each ends.",
    parameters,
    // It changes nothing outside the session, so the user need not be asked.
    effects: () => ({}),
    annotations: { readOnlyHint: true },
    card: ({ todos }) => ({ kind: "think", title: `Tasks: ${progressOf(todos)}` }),
    execute(_id, { todos }) {
      pi.setPlan(todos);
      return textResult(todos.length > 0 ? `The list is updated: ${progressOf(todos)}.` : "The list is cleared.");
    },
  });
}
