import type { Disposer, ExtensionHost } from "@pi-host/core";
import type { ChatModel } from "../models/model.ts";
import type { Session } from "../session/session.ts";

const events = [
  "after_provider_response",
  "before_provider_headers",
  "mcp_servers_change",
  "provider_stream_event",
  "session_compact_failed",
  "session_info_changed",
  "thinking_level_select",
] as const;

/** The events that the harness raises only for extensions written for Pi. */
export const PI_ONLY_EVENTS: typeof events = events;

export type PiOnlyEvent = (typeof events)[number];

type Listener = { readonly event: PiOnlyEvent; receive(payload: object): Promise<object> };

/** What a session's Pi extensions share. It is the only part of this folder that loads before one of them does. */
export class PiHost {
  readonly session: Session;
  readonly host: ExtensionHost;
  /** What `registerMcpServer` was given, by name. */
  readonly mcpServers: Map<string, { config: unknown; owner: string }> = new Map();
  /** Pi's model registry answers at once, so the list is made ahead. */
  availableModels?: ChatModel[];
  /** Only trust in the project's code counts: a yes to its prompts says nothing of an extension's own files there. */
  projectTrusted = false;
  readonly #listeners = new Set<Listener>();

  constructor(session: Session, host: ExtensionHost) {
    this.session = session;
    this.host = host;
  }

  listen(listener: Listener): Disposer {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  hears(event: PiOnlyEvent): boolean {
    return [...this.#listeners].some((listener) => listener.event === event);
  }

  /** Resolves to the payload as the handlers left it. It never rejects. */
  async emit<Payload extends object>(event: PiOnlyEvent, payload: Payload): Promise<Payload> {
    let current: object = payload;
    for (const listener of this.#listeners) {
      if (listener.event === event) current = await listener.receive(current).catch(() => current);
    }
    return current as Payload;
  }
}
