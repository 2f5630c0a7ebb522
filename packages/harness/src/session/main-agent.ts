import { reenterWorkingFolder } from "@pi-host/support/working-folder";
import type { AgentParts } from "../agent/parts.ts";
import { type Audience, type ClientInstructions, renderSystemPrompt } from "../agent/system-prompt.ts";
import { modeSection } from "../permissions/mode-section.ts";
import { keepHouse } from "./housekeeping.ts";
import type { Session } from "./session.ts";
import { titleOf } from "./title.ts";

/** The parts of a session's own conversation. What a reload replaces is read through a getter. */
export function mainAgentParts(session: Session, { replacement, addition }: ClientInstructions): AgentParts {
  const { folders, limits, log, model, modes, permissions, screen, setup } = session;
  return {
    log,
    model,
    limits,
    output: screen,
    cacheKey: session.id,
    get host() {
      return session.extensions.host;
    },
    get settings() {
      return session.settings;
    },
    get options() {
      const { state } = log.conversation;
      return {
        autoCompact: state.autoCompact ?? session.settings.compaction.enabled,
        steeringMode: state.steeringMode ?? session.settings.steeringMode,
        followUpMode: state.followUpMode ?? session.settings.followUpMode,
      };
    },
    async authorize(call, wait) {
      const { missingGuards } = session;
      const refusal = missingGuards.open.length > 0 && (await missingGuards.refusal(wait.signal));
      if (refusal) return { outcome: "denied", reason: `${call.toolName} was not run: ${refusal}` };
      return permissions.authorize(call, wait);
    },
    offers: (tool) => permissions.offers(tool),
    redact: (text) => setup.scope.redact(text),
    async systemPrompt(signal, audience) {
      const { host } = session.extensions;
      const {
        role,
        cwd = folders.cwd,
        ...reader
      }: Audience = audience ?? {
        role: replacement,
        isReplaced: replacement !== undefined,
        tools: host.declaredTools.filter((tool) => permissions.offers(tool)).map(({ name }) => name),
      };
      const sections = [modeSection(modes.current), ...(await host.promptSections(signal, reader))];
      if (addition?.trim()) sections.push(addition);
      return renderSystemPrompt({ ...folders, cwd }, sections, role);
    },
    hasNextPrompt: () => session.prompts.hasNext,
    takeTurn: () => session.prompts.budget?.takeTurn() ?? true,
    beforeCall: () => session.commands.beforeWork(),
    runOpened(content) {
      void keepHouse(setup.home, limits);
      const title = titleOf(content, (text) => setup.scope.redact(text));
      if (title && !log.conversation.title) session.setTitle(title);
    },
    async beforeTurn(signal) {
      reenterWorkingFolder();
      await session.extensions.refresh(signal);
      modes.warnIfGone();
    },
  };
}
