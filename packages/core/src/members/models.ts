import * as z from "zod";
import type { ModelsAPI } from "../api/models.ts";
import { modelNameSchema } from "../data/model-name.ts";
import type { Extension } from "../host/extension.ts";
import { offering } from "../host/offering.ts";
import { check, expectArgument } from "../support/schema.ts";

const thinkingLevel = z.enum(["off", "minimal", "low", "medium", "high", "xhigh", "max"]);

/** The members that list, choose and add models. Once the extension has ended, they change nothing. */
export function modelMembers(extension: Extension): ModelsAPI {
  const { lifetime, session } = extension;
  const { bridge } = session;

  return {
    getModels: async () => (await bridge.models?.getModels()) ?? [],

    async setModel(model) {
      const id = check(modelNameSchema, model, "invalid_argument", "setModel");
      return !lifetime.ended && offering(bridge, "models").setModel(id);
    },

    getThinkingLevel: () => bridge.models?.getThinkingLevel() ?? "off",
    setThinkingLevel(given) {
      const level = check(thinkingLevel, given, "invalid_argument", "setThinkingLevel");
      if (lifetime.ended) return;
      const host = offering(bridge, "models");
      extension.afterActivation((succeeded) => succeeded && host.setThinkingLevel(level));
    },

    registerProvider(name, config) {
      expectArgument(typeof name === "string" && /^[^\s/]+$/.test(name), "A provider's name is one word with no slash");
      return lifetime.own(() => offering(bridge, "models").registerProvider(name, config));
    },
  };
}
