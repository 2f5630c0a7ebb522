import * as z from "zod";
import type { ModeDefinition, ModeInfo } from "../api/modes.ts";
import type { ChosenMode } from "../bridge/harness-bridge.ts";
import type { Disposer } from "../data/extension.ts";
import type { PermissionMode } from "../data/permissions.ts";
import type { HookRegistry } from "../dispatch/registry.ts";
import type { Extension } from "../host/extension.ts";
import { type Claim, Names } from "../host/names.ts";
import { offering } from "../host/offering.ts";
import type { SessionScope } from "../host/session-scope.ts";
import { check, expectArgument } from "../support/schema.ts";
import { oneLine } from "../support/text.ts";

const MAX_NAME_LENGTH = 80;
const MAX_DESCRIPTION_LENGTH = 300;

/** From the least to the most that runs unasked. */
export const LEVELS = ["read-only", "ask", "accept-edits", "allow-all"] as const;

const standard = (id: PermissionMode, name: string, description: string): ModeInfo =>
  Object.freeze({ id, name, description, permissions: id });

const ASK = standard("ask", "Ask", "Asks before any tool that is not read-only");
const READ_ONLY = standard("read-only", "Read only", "Refuses any tool that is not read-only");
const STANDARD_MODES: readonly ModeInfo[] = [
  ASK,
  standard("accept-edits", "Accept edits", "Edits the project's files without asking"),
  READ_ONLY,
  standard("allow-all", "Allow all", "Runs every tool without asking"),
];

const definitionSchema = z.object({
  id: z.string().regex(/^\w[\w.:-]{0,63}$/, "use up to 64 letters, digits, _, -, . or :"),
  name: z.string().trim().min(1),
  description: z.string().optional(),
  permissions: z.enum(LEVELS),
});

export function allowsMore(one: PermissionMode, other: PermissionMode): boolean {
  return LEVELS.indexOf(one) > LEVELS.indexOf(other);
}

/** The modes of a session, and which of them is in force. The host program stores the choice. */
export class Modes {
  /** A question about the mode is open. */
  isAsking = false;
  readonly #session: SessionScope;
  readonly #hooks: HookRegistry;
  readonly #registered = new Names<Claim & { readonly info: ModeInfo }>();

  constructor(session: SessionScope, hooks: HookRegistry) {
    this.#session = session;
    this.#hooks = hooks;
  }

  get all(): ModeInfo[] {
    return [...STANDARD_MODES, ...this.#registered.holders.map(({ info }) => info)];
  }

  /** It never allows more than the mode did when it was chosen. */
  get current(): ModeInfo {
    const chosen: ChosenMode = this.#session.bridge.permissions?.getMode() ?? ASK;
    const mode = this.find(chosen.id);
    // Its extension's gates and votes have gone with it, so even the standard mode that it acted as could allow more.
    if (!mode || (chosen.owner !== undefined && chosen.owner !== mode.owner)) return READ_ONLY;
    return allowsMore(mode.permissions, chosen.permissions) ? { ...mode, permissions: chosen.permissions } : mode;
  }

  find(id: string): ModeInfo | undefined {
    return STANDARD_MODES.find((mode) => mode.id === id) ?? this.#registered.get(id)?.info;
  }

  require(id: string): ModeInfo {
    const mode = this.find(id);
    const ids = this.all.map((each) => each.id).join(", ");
    expectArgument(mode !== undefined, `There is no mode "${oneLine(String(id), 64)}". Use ${ids}`);
    return mode;
  }

  add(extension: Extension, definition: ModeDefinition): Disposer | undefined {
    const fields = check(definitionSchema, definition, "invalid_argument", "registerMode");
    const { id, permissions } = fields;
    expectArgument(!LEVELS.some((level) => level === id.toLowerCase()), `The mode id ${id} is reserved`);
    expectArgument(
      !extension.identity.sandboxed || !allowsMore(permissions, "ask"),
      `In the sandbox, a mode's permissions must be "ask" or "read-only"`,
    );
    const shown = (text: string, maxLength: number): string => oneLine(this.#session.forUser(text), maxLength);
    const info: ModeInfo = Object.freeze({
      id,
      name: shown(fields.name, MAX_NAME_LENGTH),
      ...(fields.description && { description: shown(fields.description, MAX_DESCRIPTION_LENGTH) }),
      permissions,
      owner: extension.name,
    });

    const before = this.current;
    const remove = this.#registered.add(id, { extension, info }, `the mode ${id}`);
    if (!remove) return undefined;
    // A stored mode that returns as its extension loads is no switch.
    this.#listChanged(extension.state === "activating" ? this.current : before);
    return () => {
      const previous = this.current;
      remove();
      this.#listChanged(previous);
    };
  }

  /** Switches with no question. It resolves when the handlers of `mode_select` have run. */
  async select({ id, permissions, owner }: ModeInfo): Promise<void> {
    const previous = this.current;
    const stored = offering(this.#session.bridge, "permissions").setMode({ id, permissions, owner });
    // In the same tick, so that no call is decided in the new mode before its extension has heard of it.
    await Promise.all([stored, this.#announce(previous)]);
  }

  #listChanged(previous: ModeInfo): void {
    if (this.#session.closed) return;
    this.#session.bridge.permissions?.modesChanged();
    void this.#announce(previous);
  }

  /** With no signal: an extension may rely on this event to turn its guards on. */
  async #announce(previous: ModeInfo): Promise<void> {
    const { id: mode, permissions } = this.current;
    if (mode === previous.id && permissions === previous.permissions) return;
    await this.#hooks.fire("mode_select", { mode, permissions, previousMode: previous.id });
  }
}
