import { RequestError, type SessionConfigOption, type SessionModeState } from "@agentclientprotocol/sdk";
import type { AgentHarness, Choice, SessionConfig } from "@pi-host/harness";

/** A selector must have a current value, and the scripted model is never picked silently. */
const NO_MODEL: Choice = { id: "none", name: "No model", description: "Sign in, or pick a model." };

interface Selectors {
  configOptions: SessionConfigOption[];
  modes: SessionModeState;
  /** Not in the protocol any more; clients that call `session/set_model` read it. */
  models: { currentModelId: string; availableModels: { modelId: string; name: string; description?: string }[] };
}

/** The selectors in every form that a client may look for in the response that opens a session. */
export function toSelectors(config: SessionConfig): Selectors {
  return {
    configOptions: toConfigOptions(config),
    modes: { currentModeId: config.mode, availableModes: [...config.modes] },
    models: {
      currentModelId: config.model ?? NO_MODEL.id,
      availableModels: modelChoices(config).map(({ id, ...rest }) => ({ modelId: id, ...rest })),
    },
  };
}

/** The ids are those that JetBrains looks for. */
export function toConfigOptions(config: SessionConfig): SessionConfigOption[] {
  const selector = (id: string, name: string, category: string, currentValue: string, choices: readonly Choice[]) => {
    const options = choices.map(({ id: value, ...rest }) => ({ value, ...rest }));
    return { type: "select", id, name, category, currentValue, options } as const;
  };
  return [
    selector("mode", "Mode", "mode", config.mode, config.modes),
    selector("model", "Model", "model", config.model ?? NO_MODEL.id, modelChoices(config)),
    selector("reasoning_effort", "Thinking", "thought_level", config.thinkingLevel, config.thinkingLevels),
  ];
}

export async function applySelection(harness: AgentHarness, selector: string, value: string): Promise<void> {
  if (selector === "mode") return harness.setMode(value);
  if (selector === "reasoning_effort") return harness.setThinkingLevel(value);
  if (selector !== "model") throw RequestError.invalidParams(undefined, `there is no config option "${selector}"`);
  if (value !== NO_MODEL.id) await harness.setModel(value);
}

function modelChoices({ model, models }: SessionConfig): readonly Choice[] {
  return model ? models : [NO_MODEL, ...models];
}
