import type { ConversationAPI, PromptAudience } from "../api/conversation.ts";
import type { Disposer } from "../data/extension.ts";
import type { Extension } from "../host/extension.ts";
import { invoke } from "../host/invoke.ts";
import { MissedDeadlines } from "../host/missed-deadlines.ts";
import { Names } from "../host/names.ts";
import { expectArgument } from "../support/schema.ts";

interface Section {
  readonly extension: Extension;
  readonly id: string;
  readonly text: Parameters<ConversationAPI["addPromptSection"]>[1];
  readonly missed: MissedDeadlines;
}

/** The extensions' parts of the system prompt. */
export class PromptSections {
  readonly #sections = new Names<Section>();

  add({ extension, id, text }: Omit<Section, "missed">): Disposer | undefined {
    expectArgument(typeof id === "string" && id !== "", "A prompt section needs an id");
    expectArgument(["string", "function"].includes(typeof text), `The prompt section ${id} must be text or a function`);
    const section = { extension, id, text, missed: new MissedDeadlines(extension, `its prompt section ${id}`) };
    return this.#sections.add(id, section, `the prompt section ${id}`);
  }

  /** The sections that have text, in load order. */
  async render(audience: PromptAudience, signal?: AbortSignal): Promise<string[]> {
    const sections = this.#sections.holders.sort((a, b) => a.extension.order - b.extension.order);
    const texts = await Promise.all(sections.map((section) => textOf(section, audience, signal)));
    return texts.map((text) => text.trim()).filter((text) => text !== "");
  }
}

async function textOf(
  { extension, id, text, missed }: Section,
  audience: PromptAudience,
  signal?: AbortSignal,
): Promise<string> {
  if (typeof text === "string") return text;
  if (missed.tooMany) return "";
  const outcome = await invoke(
    extension,
    { signal, timeoutMs: extension.session.limits.handlerMs, activity: "prompt section" },
    () => text({ ...audience, tools: [...audience.tools] }),
  );
  if (outcome.status === "failed") extension.report(`failed in its prompt section ${id}`, outcome.error);
  missed.count(outcome);
  return outcome.status === "done" ? String(outcome.value ?? "") : "";
}
