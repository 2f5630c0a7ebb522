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

/** `decline` is the user's explicit no. `cancel` means that the form was dismissed or could not be shown. */
export type FormAnswer = { action: "accept"; content: FormValues } | { action: "decline" | "cancel" };

/** Questions for the user. A dialog that cannot be shown, during `activate` too, answers no. */
export interface ExtensionUI {
  /** The same as `pi.notify`. */
  notify(text: string, level?: NoticeLevel): void;
  /** Asks a yes-or-no question. */
  confirm(title: string, message?: string, options?: DialogOptions): Promise<boolean>;
  /** Asks the user to pick one of `choices`. */
  select<Choice extends string>(
    title: string,
    choices: readonly Choice[],
    options?: DialogOptions,
  ): Promise<Choice | undefined>;
  /** Asks for a line of text. */
  input(title: string, placeholder?: string, options?: DialogOptions): Promise<string | undefined>;
  /** Asks for several values at once. */
  form(message: string, schema: FormSchema, options?: DialogOptions): Promise<FormAnswer>;
  /** Offers to open an http or https page in the user's browser. Resolves to whether they agreed. */
  openUrl(url: string, message: string, options?: DialogOptions): Promise<boolean>;
}

/** Telling and asking the user. */
export interface UserAPI {
  /**
   * Shows the user one line. The model never sees it and the session's log never stores it. Blank text, and text after
   * the session has closed, is dropped.
   */
  notify(text: string, level?: NoticeLevel): void;

  /** Dialogs. In a handler, tool or command prefer `ctx.ui`, which also closes them on cancel. */
  readonly ui: ExtensionUI;
}
