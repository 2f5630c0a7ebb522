import { type ExtensionHost, oneLine } from "@pi-host/core";
import type { ChosenMode } from "@pi-host/core/host";
import { expectOneOf } from "../config/expect-one-of.ts";
import type { PermissionMode, SessionConfig } from "../contract.ts";
import type { SessionLog } from "../log/session-log.ts";

export interface ModesParts {
  readonly log: SessionLog;
  /** It knows the modes that extensions add, and which one is in force. */
  host(): Pick<ExtensionHost, "mode" | "modes" | "setMode">;
  /** The mode of a session in which none was chosen. */
  defaultMode(): string;
  changed(): Promise<void>;
  warn(text: string): void;
}

/** The session's mode. A choice made in the session is kept in its log, and comes first. */
export class Modes {
  readonly #parts: ModesParts;
  #isKnownToBeGone = false;

  constructor(parts: ModesParts) {
    this.#parts = parts;
  }

  /** The standard mode that the session acts as. */
  get current(): PermissionMode {
    return this.#parts.host().mode.permissions;
  }

  get chosen(): ChosenMode {
    const { defaultMode, host, log } = this.#parts;
    const { chosenMode } = log.conversation.state;
    if (chosenMode) return chosenMode;
    const wanted = defaultMode();
    const { modes } = host();
    const mode =
      modes.find(({ id }) => id === wanted) ?? modes.find(({ id }) => id.toLowerCase() === wanted.toLowerCase());
    return mode ?? { id: wanted, permissions: "read-only" };
  }

  get selector(): Pick<SessionConfig, "mode" | "modes"> {
    const { mode, modes } = this.#parts.host();
    const choices = modes.map(({ id, name, description }) => ({ id, name, ...(description && { description }) }));
    return { mode: mode.id, modes: choices };
  }

  /** The user's own choice, which needs no question. */
  async set(id: string): Promise<void> {
    const host = this.#parts.host();
    const ids = host.modes.map((mode) => mode.id);
    expectOneOf("mode", id, ids);
    await host.setMode(id);
  }

  async store(chosenMode: ChosenMode): Promise<void> {
    this.#parts.log.append({ type: "session_state", chosenMode });
    await this.#parts.changed();
  }

  /** Call it when every extension has had its chance to load. */
  warnIfGone(): void {
    const { id } = this.chosen;
    const { host, log, warn } = this.#parts;
    const { mode, modes } = host();
    const isGone = mode.id !== id;
    if (isGone && !this.#isKnownToBeGone) {
      const fact = log.conversation.state.chosenMode
        ? `The mode ${id} is gone`
        : `There is no mode "${oneLine(id, 64)}"`;
      const ids = modes.map((each) => each.id).join(", ");
      warn(`${fact}, so the session is read-only until you pick one of ${ids}.`);
    }
    this.#isKnownToBeGone = isGone;
  }
}
