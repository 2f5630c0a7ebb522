import * as z from "zod";
import type * as Events from "../events.ts";
import { observe, transform } from "./row.ts";

/** The hooks about a session's life and its selectors. */
export const sessionRows = {
  /**
   * @keywords startup, open, resume, welcome, initialise
   * @tasks do something when a session begins
   * @example
   * pi.on("session_start", ({ reason }) => pi.log.info(`Session: ${reason}`));
   */
  session_start: observe<Events.SessionStartEvent>(
    "The session is open and the user can be asked. The first prompt waits for it.",
  ),

  /**
   * @keywords quit, exit, close, flush
   * @tasks save work before the session closes
   * @example
   * pi.on("session_shutdown", ({ reason }) => pi.log.info(`Leaving: ${reason}`));
   */
  session_shutdown: observe<Events.SessionShutdownEvent>("The session is about to end. Cleanups run next.", {
    timeoutMs: 5_000,
  }),

  /**
   * @keywords skills, templates, SKILL.md
   * @tasks provide or bundle skills or prompt templates with an extension
   * @example
   * pi.on("resources_discover", ({ cwd }) => ({ skillPaths: [`${cwd}/docs/skills`] }));
   */
  resources_discover: transform<Events.ResourcesDiscoverEvent>(
    "Adds files or folders of skills, prompt templates and agents.",
  )(
    z
      .object({ skillPaths: z.array(z.string()), promptPaths: z.array(z.string()), agentPaths: z.array(z.string()) })
      .partial(),
    {
      fold: (event, { skillPaths = [], promptPaths = [], agentPaths }) => ({
        ...event,
        skillPaths: [...event.skillPaths, ...skillPaths],
        promptPaths: [...event.promptPaths, ...promptPaths],
        ...(agentPaths && { agentPaths: [...(event.agentPaths ?? []), ...agentPaths] }),
      }),
    },
  ),

  /**
   * @keywords provider, changed
   * @tasks react to a change of model
   * @example
   * pi.on("model_select", ({ model }) => pi.log.info(`Now ${model.provider}/${model.id}`));
   */
  model_select: observe<Events.ModelSelectEvent>("The session has switched to another model."),

  /**
   * @keywords selector, changed
   * @tasks react to a change of mode
   * @example
   * pi.on("mode_select", ({ mode }) => pi.log.info(`Now in ${mode}`));
   */
  mode_select: observe<Events.ModeSelectEvent>("The session has switched to another mode."),

  /**
   * @keywords reasoning, effort
   * @tasks react to a change of thinking level
   * @example
   * pi.on("thinking_level_select", ({ level }) => pi.log.info(`Thinking: ${level}`));
   */
  thinking_level_select: observe<Events.ThinkingLevelSelectEvent>("The session has another thinking level.", {
    streaming: true,
  }),

  /**
   * @keywords renamed
   * @tasks notice that the title changed
   * @example
   * pi.on("session_info_changed", ({ name }) => pi.log.info(name));
   */
  session_info_changed: observe<Events.SessionInfoChangedEvent>("The session has a new title.", { streaming: true }),

  /**
   * @keywords attention, bell, sound, desktop, notification, blocked, input
   * @tasks get notified when the agent waits for me; play a sound when a question or a dialog opens
   * @example
   * pi.on("user_waiting", ({ title }) => void pi.exec("notify-send", ["--", "pi-host asks", title]));
   */
  user_waiting: observe<Events.UserWaitingEvent>(
    "A question or a dialog has opened, and waits for the user. It does not fire where nobody can be asked.",
    { streaming: true },
  ),
};
