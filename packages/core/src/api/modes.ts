import type { Disposer } from "../data/extension.ts";
import type { PermissionMode } from "../data/permissions.ts";

/** A choice in the editor's mode selector, and for `--mode`. */
export interface ModeDefinition {
  /** Up to 64 letters, digits, `_`, `-`, `.` or `:`. The ids of the four standard modes are reserved. */
  id: string;
  name: string;
  description?: string;
  /** The standard mode that it acts as. From the sandbox only `ask` or `read-only`. */
  permissions: PermissionMode;
}

/** A mode that can be chosen. */
export interface ModeInfo extends Readonly<ModeDefinition> {
  /** The extension that registered it. Absent for a standard mode. */
  readonly owner?: string;
}

export interface SetModeOptions {
  /**
   * Puts this question to the user first, even when the new mode allows no more. The host adds which mode it is.
   * `or` offers a second yes, which leads to that standard mode instead.
   */
  ask?: { title: string; message?: string; or?: PermissionMode };
  /** Withdraws the question. */
  signal?: AbortSignal;
}

/** Modes: what the agent may do without asking, and modes of your own. */
export interface ModesAPI {
  /**
   * Adds a mode. It runs what `permissions` runs; narrow that with a vote in `tool_permission`. When a session's mode
   * is gone, the session is read-only until the user picks another.
   * @keywords selector, preset, profile, review
   * @tasks add a mode to the editor's selector
   * @example
   * pi.registerMode({ id: "review", name: "Review", permissions: "read-only" });
   * pi.addPromptSection("review", () => (pi.getMode() === "review" ? "Look for faults, and change nothing." : ""));
   */
  registerMode(mode: ModeDefinition): Disposer;

  /**
   * The id of the session's mode.
   * @keywords current, active
   * @tasks find out the current mode
   */
  getMode(): string;

  /**
   * The standard modes and those of extensions.
   * @tasks list the modes
   */
  getModes(): readonly ModeInfo[];

  /**
   * Switches the mode, and resolves to whether it changed. A rise in the order `read-only`, `ask`, `accept-edits`,
   * `allow-all` needs the user's yes, which `--yes` does not give. An unknown id rejects.
   * @keywords switch, lock, restrict
   * @tasks change the permission mode; make the session read-only
   * @example
   * pi.registerCommand("lock", { handler: async () => void (await pi.setMode("read-only")) });
   */
  setMode(id: string, options?: SetModeOptions): Promise<boolean>;
}
