import { errorMessage, hasErrorCode } from "@pi-host/core";
import type { ModelBridge } from "@pi-host/core/host";
import type { Session } from "./session.ts";

/** What a session offers to its extensions of models. */
export function createModelBridge(session: Session): ModelBridge {
  const { children, commands, lifecycle, log, model, models, screen } = session;
  const warn = (error: unknown): void => screen.notify(errorMessage(error), "warning");
  const providersChanged = async (): Promise<void> => {
    // A session that is loading chooses its model afterwards.
    if (lifecycle.phase !== "loading" && !lifecycle.closing.aborted) await model.providersChanged();
  };

  return {
    getModel: () => model.current?.info,
    getModels: async () => (await models.available()).map(({ info }) => info),
    setModel: (id) =>
      model.setModel(id).then(
        () => true,
        (error: unknown) => {
          if (hasErrorCode(error, "unknown_model") || hasErrorCode(error, "auth_required")) return false;
          throw error;
        },
      ),
    getThinkingLevel: () => model.thinkingLevel,
    setThinkingLevel: (level) => void model.setThinkingLevel(level).catch(warn),

    registerProvider(name, config) {
      const remove = models.register(name, config);
      providersChanged().catch(warn);
      return () => {
        remove();
        // A reload brings the provider back, and its model must not count as lost meanwhile.
        Promise.resolve(lifecycle.phase === "shown" && session.start())
          .then(providersChanged)
          .catch(warn);
      };
    },

    getUsage() {
      const { cost, ...tokens } = log.conversation.usage;
      return { ...tokens, cost: cost.total };
    },
    complete: (request) => children.complete(request),
    async openChild(request) {
      commands.beforeWork();
      return children.open(request);
    },
  };
}
