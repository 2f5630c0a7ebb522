import type { NoticeLevel } from "../data/extension.ts";
import type { JsonSchema } from "../data/tool.ts";

export interface DialogOptions {
  /** Closes the dialog, which then answers no. */
  signal?: AbortSignal;
  /** Closes it after this many milliseconds. */
  timeout?: number;
}

/** A form's fields: a flat JSON Schema object of strings, numbers, booleans and enums, as in MCP elicitation. */
export interface FormSchema {
  type: "object";
  properties: Record<string, JsonSchema>;
  required?: string[];
}

export type FormValues = Record<string, string | number | boolean | string[]>;

/** `decline` is the user's explicit no. `cancel` means that the form was dismissed, and `unsupported` that it could not be shown. */
export type FormAnswer = { action: "accept"; content: FormValues } | { action: "decline" | "cancel" | "unsupported" };

/** Questions for the user. A dialog that cannot be shown, during `activate` too, answers no. */
export interface ExtensionUI {
  /** The same as `pi.notify`. */
  notify(text: string, level?: NoticeLevel): void;
  /**
   * Asks a yes-or-no question.
   * @keywords approve, permission, consent, sure, dialog
   * @tasks get approval from the user; ask the user yes or no
   * @example
   * pi.on("tool_call", async ({ toolName }, ctx) => {
   *   if (toolName === "deploy") return { block: !(await ctx.ui.confirm("Deploy now?")) };
   * });
   */
  confirm(title: string, message?: string, options?: DialogOptions): Promise<boolean>;
  /**
   * Asks the user to pick one of `choices`.
   * @keywords choose, menu, options, dropdown, dialog
   * @tasks offer a list to pick from; have the user choose one option
   * @example
   * const level = await pi.ui.select("Release as", ["patch", "minor", "major"]);
   */
  select<Choice extends string>(
    title: string,
    choices: readonly Choice[],
    options?: DialogOptions,
  ): Promise<Choice | undefined>;
  /**
   * Asks for a line of text.
   * @keywords type, enter, prompt, string, dialog, text, box
   * @tasks have the user enter a value or some text; ask the user for a name or a message
   * @example
   * const ticket = await pi.ui.input("Which ticket?", "ABC-123");
   */
  input(title: string, placeholder?: string, options?: DialogOptions): Promise<string | undefined>;
  /**
   * Asks for several values at once.
   * @keywords fields, multiple, gather, questionnaire, checkbox, elicitation, dialog
   * @tasks ask several questions in one dialog
   * @example
   * const answer = await pi.ui.form("New user", { type: "object", properties: { admin: { type: "boolean" } } });
   */
  form(message: string, schema: FormSchema, options?: DialogOptions): Promise<FormAnswer>;
  /**
   * Offers to open an http or https page in the user's browser. Resolves to whether they agreed.
   * @keywords link, OAuth, sign in, website
   * @tasks open a link
   * @example
   * await pi.ui.openUrl("https://github.com/login/device", "Sign in to GitHub");
   */
  openUrl(url: string, message: string, options?: DialogOptions): Promise<boolean>;
}

/** Telling and asking the user. */
export interface UserAPI {
  /**
   * Shows the user one line. The model never sees it and the session's log never stores it. Blank text, and text after
   * the session has closed, is dropped.
   * @keywords notice, toast, alert, warning, status, display, notification, message
   * @tasks tell the user something
   * @example
   * pi.notify("The lock file is out of date", "warning");
   */
  notify(text: string, level?: NoticeLevel): void;

  /** Dialogs. In a handler, tool or command prefer `ctx.ui`, which also closes them on cancel. */
  readonly ui: ExtensionUI;
}
