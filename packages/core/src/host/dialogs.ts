import { timerMs } from "@pi-host/support/waiting";
import type { DialogOptions, ExtensionUI, FormAnswer } from "../api/ui.ts";
import type { NoticeLevel } from "../data/extension.ts";
import { expectArgument } from "../support/schema.ts";
import { anySignal, untilAborted } from "../support/signals.ts";
import type { Extension } from "./extension.ts";
import type { Invocation } from "./invocation.ts";
import { askOffTheClock } from "./question.ts";

const LEVELS: readonly NoticeLevel[] = ["info", "warning", "error"];

type Open = <Answer>(
  no: Answer,
  options: DialogOptions | undefined,
  show: (signal: AbortSignal) => Promise<Answer> | undefined,
) => Promise<Answer>;

function opener(extension: Extension, call?: Invocation): Open {
  return async (no, options, show) => {
    // A session's opening waits for activation, and the editor can show nothing before that.
    if (extension.state !== "running") return no;
    const expiry = new AbortController();
    const timer = options?.timeout ? setTimeout(() => expiry.abort(), timerMs(options.timeout)) : undefined;
    const signal = anySignal(extension.lifetime.signal, call?.signal, expiry.signal, options?.signal);
    try {
      signal.throwIfAborted();
      return (await untilAborted(show(signal), signal)) ?? no;
    } catch (error) {
      if (!signal.aborted) extension.log.warn("A dialog could not be shown", error);
      return no;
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
    open(false, options, (signal) => session.bridge.dialogs?.confirm?.(question, signal)),
  );
}

/** An extension's notices and dialogs. The dialogs close, and answer no, when `call` or the extension is cut off. */
export function createUI(extension: Extension, call?: Invocation): ExtensionUI {
  const { session } = extension;
  const dialogs = session.bridge.dialogs ?? {};
  const shown = (text: string): string => session.forUser(String(text));

  const open = opener(extension, call);
  const ask: typeof open = (no, options, show) => askOffTheClock(extension, call, () => open(no, options, show));

  return Object.freeze({
    notify(text, level = "info") {
      if (extension.state === "stopped") return;
      session.notify(String(text ?? ""), LEVELS.includes(level) ? level : "info", extension.name);
    },
    confirm: async (title, message, options) => Boolean(await confirm(extension, call, { title, message }, options)),
    select: (title, choices, options) =>
      askOffTheClock(extension, call, async () => {
        if (choices.length === 0) return undefined;
        const labels = choices.map(shown);
        const answer = await open(undefined, options, (signal) =>
          dialogs.select?.({ title: shown(title), choices: labels }, signal),
        );
        return answer === undefined ? undefined : choices[labels.indexOf(answer)];
      }),
    input: (title, placeholder, options) =>
      ask(undefined, options, (signal) =>
        dialogs.input?.({ title: shown(title), ...(placeholder && { placeholder: shown(placeholder) }) }, signal),
      ),
    form: (message, schema, options) =>
      ask<FormAnswer>({ action: dialogs.form ? "cancel" : "unsupported" }, options, (signal) =>
        dialogs.form?.({ message: shown(message), schema }, signal),
      ),
    openUrl: (url, message, options) =>
      askOffTheClock(extension, call, async () => {
        const page = URL.parse(url);
        expectArgument(page?.protocol === "https:" || page?.protocol === "http:", "openUrl takes an http or https URL");
        return open(false, options, (signal) => dialogs.openUrl?.({ url: page.href, message: shown(message) }, signal));
      }),
  } satisfies ExtensionUI);
}
