import { join } from "node:path";
import { ProcessScope } from "@pi-host/core";
import { expect, test } from "vitest";
import { ModelRegistry } from "../../packages/harness/src/models/registry.ts";
import { createScratch } from "../support/index.ts";
import { PI } from "./pi.ts";

const URL = "http://127.0.0.1:1";
const providers = {
  openrouter: { models: [{ id: "new/m" }, { id: "new/claude", api: "anthropic-messages" }] },
  "github-copilot": { models: [{ id: "claude-opus-4.8", contextWindow: 9 }, { id: "other" }] },
  groq: { baseUrl: URL, compat: { supportsStore: false } },
  anthropic: {
    modelOverrides: {
      "claude-opus-5-5": {
        thinkingLevelMap: { low: null },
        cost: { input: 1 },
        promptCache: { short: 1 },
        inputLimits: { images: { resize: { maxWidth: 100 } } },
        compat: { supportsTemperature: true },
      },
      absent: { name: "Nothing" },
    },
  },
  local: {
    baseUrl: URL,
    api: "openai-completions",
    apiKey: "key",
    compat: { chatTemplateKwargs: { a: 1 } },
    models: [
      { id: "m", compat: { chatTemplateKwargs: { b: 2 } }, samplingParams: { top_k: 1, top_p: 1 } },
      { id: "n", api: "anthropic-messages", baseUrl: `${URL}/n`, reasoning: true },
    ],
    modelOverrides: { m: { samplingParams: { top_k: 2 } } },
  },
  first: { apiKey: "key", models: [{ id: "a", api: "openai-responses", baseUrl: URL }, { id: "b" }] },
};

test("a models.json gives the models that it gives in Pi", async () => {
  const scratch = createScratch();
  const modelsPath = scratch.writeHome("models.json", { providers });
  const { ModelRuntime } = await import(join(PI, "dist/core/model-runtime.js"));
  const authPath = join(scratch.piDir, "auth.json");
  const theirs = await ModelRuntime.create({ modelsPath, authPath, allowModelNetwork: false, refreshOnCreate: false });
  expect(theirs.getError()).toBeUndefined();

  const ours = new ModelRegistry({ home: scratch.home, piHome: scratch.piDir, env: {}, scope: new ProcessScope() });
  await ours.includeCatalogue();
  // The one difference: a Responses provider that the user adds is told that tools are not strict.
  const expected = (id) =>
    theirs.getModels(id).map((model) => (id === "first" ? { ...model, compat: { supportsStrictMode: true } } : model));
  for (const id of Object.keys(providers)) expect(ours.native.getModels(id)).toEqual(expected(id));
});
