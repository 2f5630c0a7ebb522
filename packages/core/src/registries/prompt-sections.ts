import type { ConversationAPI } from "../api/conversation.ts";
import type { Disposer } from "../data/extension.ts";
import type { Extension } from "../host/extension.ts";
import { invoke } from "../host/invoke.ts";
import { expectArgument } from "../support/schema.ts";

import { winsName } from "./name-clash.ts";

interface Section {
  readonly extension: Extension;
  readonly id: string;
  readonly text: Parameters<ConversationAPI["addPromptSection"]>[1];
}

/** The extensions' parts of the system prompt. */
export class PromptSections {
  readonly #sections = new Map<string, Section>();

  add(section: Section): Disposer | undefined {
    const { extension, id, text } = section;
    expectArgument(typeof id === "string" && id !== "", "A prompt section needs an id");
    expectArgument(["string", "function"].includes(typeof text), `The prompt section ${id} must be text or a function`);
    if (!winsName(extension, this.#sections.get(id)?.extension, `the prompt section ${id}`)) return undefined;
    this.#sections.set(id, section);
    return () => {
      if (this.#sections.get(id) === section) this.#sections.delete(id);
    };
  }

  /** The sections that have text, in load order. */
  async render(signal?: AbortSignal): Promise<string[]> {
    const sections = [...this.#sections.values()].sort((a, b) => a.extension.order - b.extension.order);
    const texts = await Promise.all(sections.map((section) => textOf(section, signal)));
    return texts.map((text) => text.trim()).filter((text) => text !== "");
  }
}

async function textOf({ extension, id, text }: Section, signal?: AbortSignal): Promise<string> {
  if (typeof text === "string") return text;
  const outcome = await invoke(extension, { signal, timeoutMs: extension.session.limits.handlerMs }, () => text());
  if (outcome.status === "failed") extension.report(`failed in its prompt section ${id}`, outcome.error);
  return outcome.status === "done" ? String(outcome.value ?? "") : "";
}
