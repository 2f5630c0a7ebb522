import { timerMs } from "@pi-host/support/waiting";
import type { DialogOptions, ExtensionUI, FormAnswer } from "../api/ui.ts";
import type { NoticeLevel } from "../data/extension.ts";
import { expectArgument } from "../support/schema.ts";
import { anySignal, untilAborted } from "../support/signals.ts";
import type { Extension } from "./extension.ts";
import type { Invocation } from "./invocation.ts";
import { MAIN_CONVERSATION } from "./origin.ts";
import { askOffTheClock } from "./question.ts";

const LEVELS: readonly NoticeLevel[] = ["info", "warning", "error"];

interface Dialog<Answer> {
  readonly title: string;
  /** The answer when it is dismissed or cut off. */
  readonly no: Answer;
  /** The answer when it cannot be shown, where that differs. */
  readonly unshown?: Answer;
}

type Open = <Answer>(
  dialog: Dialog<Answer>,
  options: DialogOptions | undefined,
  show: (signal: AbortSignal) => Promise<Answer> | undefined,
) => Promise<Answer>;

function opener(extension: Extension, call?: Invocation): Open {
  return async ({ title, no, unshown = no }, options, show) => {
    // A session's opening waits for activation, and the editor can show nothing before that.
    if (extension.state !== "running") return unshown;
    const expiry = new AbortController();
    const timer = options?.timeout ? setTimeout(() => expiry.abort(), timerMs(options.timeout)) : undefined;
    const signal = anySignal(extension.lifetime.signal, call?.signal, expiry.signal, options?.signal);
    try {
      signal.throwIfAborted();
      const answer = show(signal);
      if (!answer) return unshown;
      const { session } = extension;
      void session
        .hostFor(MAIN_CONVERSATION)
        .observe("user_waiting", { kind: "dialog", title: session.forUser(String(title)) });
      return (await untilAborted(answer, signal)) ?? no;
    } catch (error) {
      if (signal.aborted) return no;
      extension.log.warn("A dialog could not be shown", error);
      return unshown;
    } finally {
      clearTimeout(timer);
    }
  };
}

/** A question for yes or no, which may offer a second kind of yes. */
export function confirm(
  extension: Extension,
  call: Invocation | undefined,
  { title, message, alternative }: { title: string; message?: string; alternative?: string },
  options?: DialogOptions,
): Promise<boolean | "alternative"> {
  const { session } = extension;
  const question = {
    title: session.forUser(String(title)),
    ...(message && { message: session.forUser(String(message)) }),
    ...(alternative && { alternative }),
  };
  const open = opener(extension, call);
  return askOffTheClock(extension, call, () =>
    open({ title, no: false }, options, (signal) => session.bridge.dialogs?.confirm?.(question, signal)),
  );
}

/** An extension's notices and dialogs. The dialogs close, and answer no, when `call` or the extension is cut off. */
export function createUI(extension: Extension, call?: Invocation): ExtensionUI {
  const { session } = extension;
  const dialogs = session.bridge.dialogs ?? {};
  const shown = (text: string): string => session.forUser(String(text));

  const open = opener(extension, call);
  const ask: typeof open = (dialog, options, show) =>
    askOffTheClock(extension, call, () => open(dialog, options, show));

  return Object.freeze({
    notify(text, level = "info") {
      if (extension.state === "stopped") return;
      session.notify(String(text ?? ""), LEVELS.includes(level) ? level : "info", extension.name);
    },
    // Not awaited here: this very promise stops the clock of whoever waits for it.
    confirm: (title, message, options) => confirm(extension, call, { title, message }, options) as Promise<boolean>,
    select: (title, choices, options) =>
      askOffTheClock(extension, call, async () => {
        if (choices.length === 0) return undefined;
        const labels = choices.map(shown);
        const answer = await open({ title, no: undefined }, options, (signal) =>
          dialogs.select?.({ title: shown(title), choices: labels }, signal),
        );
        return answer === undefined ? undefined : choices[labels.indexOf(answer)];
      }),
    input: (title, placeholder, options) =>
      ask({ title, no: undefined }, options, (signal) =>
        dialogs.input?.({ title: shown(title), ...(placeholder && { placeholder: shown(placeholder) }) }, signal),
      ),
    form: (message, schema, options) =>
      ask<FormAnswer>(
        { title: message, no: { action: "cancel" }, unshown: { action: "unsupported" } },
        options,
        (signal) => dialogs.form?.({ message: shown(message), schema }, signal),
      ),
    openUrl: (url, message, options) =>
      askOffTheClock(extension, call, async () => {
        const page = URL.parse(url);
        expectArgument(page?.protocol === "https:" || page?.protocol === "http:", "openUrl takes an http or https URL");
        return open({ title: message, no: false }, options, (signal) =>
          dialogs.openUrl?.({ url: page.href, message: shown(message) }, signal),
        );
      }),
  } satisfies ExtensionUI);
}
