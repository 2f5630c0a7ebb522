import type { DialogOptions, ExtensionUI, FormSchema, NoticeLevel } from "@pi-host/core";
import { startOf } from "@pi-host/support/text";
import * as z from "zod";
import { errorFromGuest, SandboxError } from "../errors.ts";
import type { GuestExtension, Operation, Operations } from "../operation.ts";
import { throttle } from "../throttle.ts";
import { webUrl } from "./network.ts";

const logLevel = z.enum(["debug", "info", "warn", "error"]);
const optionalText = z.string().optional();
const choices = z.array(z.string());
const formSchema = z.looseObject({ type: z.literal("object"), properties: z.record(z.string(), z.looseObject({})) });
const timeout = z.number().optional();

export function userOperations({ pi, name, limits, grants }: GuestExtension): Operations {
  const mayNotify = throttle(limits.outputsPerSecond);
  const mayLog = throttle(limits.outputsPerSecond);
  let openDialogs = 0;
  const line = (text: unknown): string => startOf(String(text ?? ""), limits.lineLength);
  // So that an extension cannot pass its question off as the agent's own.
  const signed = (title: unknown): string => `${name}: ${line(title)}`;

  type Show = (ui: ExtensionUI, first: unknown, second: unknown, options: DialogOptions) => Promise<unknown>;
  const dialog = (show: Show): Operation => ({
    async task({ args, callScope, signal }) {
      if (openDialogs >= limits.dialogs) {
        throw new SandboxError(
          "limit_exceeded",
          `A sandboxed extension may have ${limits.dialogs} dialogs open at once`,
        );
      }
      openDialogs++;
      try {
        return await show(callScope?.ctx?.ui ?? pi.ui, args[0], args[1], { signal, timeout: timeout.parse(args[2]) });
      } finally {
        openDialogs--;
      }
    },
  });

  return {
    notify: { query: ({ args: [text, level] }) => mayNotify() && pi.notify(line(text), level as NoticeLevel) },
    log: {
      query: ({ args: [level, text, error] }) =>
        mayLog() && pi.log[logLevel.parse(level)](line(text), error && errorFromGuest(error, limits.lineLength)),
    },

    "ui.confirm": dialog((ui, title, text, options) => ui.confirm(signed(title), optionalText.parse(text), options)),
    "ui.select": dialog((ui, title, list, options) => ui.select(signed(title), choices.parse(list), options)),
    "ui.input": dialog((ui, title, hint, options) => ui.input(signed(title), optionalText.parse(hint), options)),
    "ui.form": dialog((ui, text, form, options) =>
      ui.form(signed(text), formSchema.parse(form) as FormSchema, options),
    ),
    "ui.openUrl": {
      checksTarget: true,
      ...dialog((ui, address, text, options) => {
        const url = webUrl(address);
        grants.demand("ui.openUrl", url);
        return ui.openUrl(url.href, signed(text), options);
      }),
    },
  };
}
