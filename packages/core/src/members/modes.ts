import * as z from "zod";
import type { ModeInfo, ModesAPI, SetModeOptions } from "../api/modes.ts";
import { confirm } from "../host/dialogs.ts";
import type { Extension } from "../host/extension.ts";
import { currentInvocation } from "../host/invocation.ts";
import type { Registries } from "../registries/registries.ts";
import { check } from "../support/schema.ts";
import { oneLine } from "../support/text.ts";
import { allowsMore, LEVELS } from "../tools/modes.ts";

const MAX_TITLE_LENGTH = 100;

const questionSchema = z
  .object({ title: z.string(), message: z.string().optional(), or: z.enum(LEVELS).optional() })
  .optional();

/** The members about modes. Only the user can raise what a session may do. */
export function modeMembers(extension: Extension, { modes }: Registries): ModesAPI {
  const { identity, lifetime, session } = extension;

  /** The mode that the user agrees to, if any. */
  async function agreedMode(mode: ModeInfo, { ask, signal }: SetModeOptions): Promise<ModeInfo | undefined> {
    if (modes.isAsking) return undefined;
    const { name, permissions } = mode;
    const other = ask?.or && modes.require(ask.or);
    // The host's own words say what a yes means, whatever the extension has called its mode.
    const meaning = modes.require(permissions);
    const target = name === meaning.name ? name : `${name}, which acts as ${meaning.name}`;
    const question = oneLine(ask?.title ?? "Allow more in this session?", MAX_TITLE_LENGTH);
    const title = `${identity.builtin ? "" : `${extension.name}: `}${question} Yes switches the mode to ${target}.`;
    if (!session.bridge.dialogs?.confirm) {
      session.notify(
        `The mode stays ${modes.current.name}: nobody can be asked to switch to ${name}.`,
        "warning",
        extension.name,
      );
    }
    modes.isAsking = true;
    try {
      const message = ask?.message ?? meaning.description;
      const alternative = other && `Yes, and ${other.name.toLowerCase()}`;
      const answer = await confirm(extension, currentInvocation(), { title, message, alternative }, { signal });
      if (answer === "alternative") return other;
      return answer ? mode : undefined;
    } finally {
      modes.isAsking = false;
    }
  }

  return {
    registerMode: (mode) => lifetime.own(() => modes.add(extension, mode)),
    getMode: () => modes.current.id,
    getModes: () => modes.all,

    async setMode(id, options) {
      const ask = check(questionSchema, options?.ask, "invalid_argument", "The option ask");
      if (lifetime.ended) return false;
      const wanted = modes.require(id);
      const isCurrent = (mode: ModeInfo): boolean =>
        modes.current.id === mode.id && modes.current.permissions === mode.permissions;
      if (isCurrent(wanted)) return false;
      const needsYes = ask || allowsMore(wanted.permissions, modes.current.permissions);
      const mode = needsYes ? await agreedMode(wanted, { ask, signal: options?.signal }) : wanted;
      // The yes was for the mode as it was defined when the user was asked.
      if (!mode || modes.find(mode.id) !== mode || isCurrent(mode)) return false;
      await modes.select(mode);
      return true;
    },
  };
}
