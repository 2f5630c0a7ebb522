import type { ExtensionUI } from "@pi-host/core";
import type { PiLayer } from "./context.ts";

type Gate = (ui: (own: ExtensionUI) => object) => unknown;

const PLAIN_DIALOGS = ["confirm", "select", "input", "editor"] as const;

/**
 * A guard that draws its question with `ui.custom` gets no answer here, and many take that for a yes. Unless it then
 * blocks the call or asks in a plain dialog, the call is put to the user.
 */
export class DrawnQuestions {
  readonly #layer: PiLayer;
  #unanswered?: Set<string>;

  constructor(layer: PiLayer) {
    this.#layer = layer;
  }

  /** Runs a `tool_call` handler, which must use `watched(ui)` in place of `ui`. */
  async watch(toolCallId: string, gate: Gate): Promise<unknown> {
    let isUnanswered = false;
    const watched = (ui: ExtensionUI): object => {
      const members = ui as object as Record<string, (...args: unknown[]) => unknown>;
      const wrappers = ["custom", ...PLAIN_DIALOGS].map((name) => {
        const wrapper = (...args: unknown[]): unknown => {
          isUnanswered = name === "custom";
          return members[name]?.(...args);
        };
        return [name, wrapper];
      });
      return { ...ui, ...Object.fromEntries(wrappers) };
    };
    const result = await gate(watched);
    if (isUnanswered && !Object(result).block) this.#askAbout(toolCallId);
    return result;
  }

  #askAbout(toolCallId: string): void {
    const { pi, name } = this.#layer;
    if (!this.#unanswered) {
      const ids = new Set<string>();
      const vote = { decision: "ask", reason: `Extension ${name} wants your yes to this call.` } as const;
      pi.on("tool_permission", (call) => (ids.has(call.toolCallId) ? vote : undefined));
      pi.on("tool_settled", (call) => void ids.delete(call.toolCallId));
      this.#unanswered = ids;
    }
    this.#unanswered.add(toolCallId);
  }
}
