import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { maskSecretVariables } from "../src/config/secret-variables.ts";
import { readSettings } from "../src/config/settings.ts";
import { DEFAULT_HARNESS_LIMITS } from "../src/limits.ts";
import { loadCatalogue, mayHoldCredentials, STARTING_MODELS } from "../src/models/catalogue.ts";
import { resolveValue } from "../src/models/config-value.ts";
import { ModelRegistry } from "../src/models/registry.ts";
import { scratch } from "./helpers.ts";

const settingsOf = (content: string | object) => readSettings(scratch({ "home/settings.json": content }).path("home"));
const local = { baseUrl: "http://127.0.0.1:1/v1", api: "openai-completions", models: [{ id: "org/m" }] };

describe("settings", () => {
  test("load as people save them", () => {
    const typed = '\uFEFF{\r\n  // mine\r\n  "thinkingLevel": " High",\r\n  "tools": { "remove": ["bash",], },\r\n}';
    expect(settingsOf(typed)).toEqual(settingsOf({ thinkingLevel: "high", tools: { remove: ["bash"] } }));
    expect(settingsOf("// nothing yet")).toEqual(settingsOf({}));
  });

  test.each([
    ['{\r\n  "model": "sk-secret"\r\n  "mode": "ask"\r\n}', /settings\.json:3:3: comma expected$/],
    ['{ "tools": { "remove": ["bash"] },\n"tools": {} }', /:2:1: this key is given twice/],
    [{ limits: { modelSilenceMs: 2 ** 31 } }, /limits\.modelSilenceMs/],
    [{ Tools: {} }, /Tools: write this key as "tools"/],
    [{ tools: { Remove: [] } }, /tools: .*Remove/],
    [{ thinkingLevel: "lots" }, /thinkingLevel: .*xhigh/],
    [{ limits: { handlerMs: "1s" } }, /limits\.handlerMs/],
    [Buffer.from("\uFEFF{}", "utf16le"), /save it as UTF-8/],
  ])("that are broken name the place: %#", (content, message) => {
    expect(() => settingsOf(content)).toThrow(message);
  });

  test("take patterns as the flag does, and name a key that nothing reads", async () => {
    expect(settingsOf({ tools: { remove: ["bash, {a,b}_*"] } }).tools.remove).toEqual(["bash", "a_*", "b_*"]);
    const { harness, notices } = await scratch({
      "home/settings.json": { permissionMode: "read-only", twin: {} },
    }).open();
    await harness.start();
    expect(notices).toEqual([expect.stringMatching(/^Nothing reads .*: permissionMode\.$/)]);
  });

  test("are documented with their defaults", () => {
    const page = readFileSync(new URL("../../../docs/settings.md", import.meta.url), "utf8");
    const rows = (heading: string) => [
      ...page
        .split(heading)[1]
        .split("\n## ")[0]
        .matchAll(/^\| `([\w.]+)` \| `?(.*?)`? \|/gm),
    ];
    const limits = rows("\n## Limits").map(([, key, value]) => [key, Number(value.replaceAll(",", ""))]);
    expect(Object.fromEntries(limits)).toEqual(DEFAULT_HARNESS_LIMITS);
    const documented = {};
    for (const [, key, value] of rows("\n## settings.json").filter(([, key]) => key !== "model")) {
      const [first, second] = key.split(".");
      documented[first] = second ? { ...documented[first], [second]: JSON.parse(value) } : JSON.parse(value);
    }
    expect(documented).toEqual(settingsOf({}));
  });
});

describe("models", () => {
  const configOf = async (files, env = {}) => {
    const s = scratch(files);
    const { harness, notices } = await s.open({}, s.environment({ model: undefined, env }));
    return { ...(await harness.getConfig()), notices, harness, s };
  };

  test("with nothing configured, the scripted model is offered as what it is and not picked", async () => {
    const { model, models, harness, s } = await configOf({});
    expect([model, models]).toEqual([
      undefined,
      [{ id: "offline/scripted", name: expect.stringContaining("not a language model") }],
    ]);
    await expect(harness.prompt("hi")).rejects.toMatchObject({ code: "auth_required" });
    // Signing in elsewhere needs no new session.
    s.write("home/auth.json", { version: 1, providers: { openai: { type: "api_key", key: "k" } } });
    await harness.setModel("OpenAI/GPT-4.1");
    expect((await harness.getConfig()).model).toBe("openai/gpt-4.1");
  });

  test("a key in the environment brings its provider, and the user's own model comes first", async () => {
    const env = { ANTHROPIC_API_KEY: "k" };
    expect((await configOf({}, env)).model).toBe(STARTING_MODELS[0]);
    const both = await configOf({ "pi/models.json": { providers: { local } } }, env);
    expect([both.model, both.models.some(({ id }) => id === STARTING_MODELS[0])]).toEqual(["local/org/m", true]);
  });

  test("a broken file of Pi's is a warning, and one of ours an error", async () => {
    expect((await configOf({ "pi/models.json": "{" })).notices).toEqual([
      expect.stringContaining("Pi's models are left out"),
    ]);
    const unknownApi = { providers: { local: { ...local, api: "grpc" } } };
    await expect(configOf({ "home/models.json": unknownApi })).rejects.toThrow(/local\/org\/m needs an api/);
    expect((await configOf({ "pi/models.json": unknownApi })).notices).toEqual([
      expect.stringContaining("needs an api"),
    ]);
    const misspelt = { providers: { local: { baseURL: "http://x" } } };
    await expect(configOf({ "home/models.json": misspelt })).rejects.toThrow(/write this key as "baseUrl"/);
  });

  test("an unset variable and a missing wrapper are named", async () => {
    const { harness } = await configOf({
      "home/models.json": { providers: { local: { ...local, apiKey: "$UNSET" } } },
    });
    await expect(harness.prompt("hi")).rejects.toThrow(/apiKey of local .* not set/);
    await expect(configOf({ "home/models.json": { local } })).rejects.toThrow('under the key "providers"');
  });

  test("a built-in provider can be redirected and overridden", async () => {
    const anthropic = {
      baseUrl: "http://127.0.0.1:1",
      apiKey: "$KEY",
      modelOverrides: { "claude-opus-5-5": { contextWindow: 7 } },
    };
    const s = scratch({ "home/models.json": { providers: { anthropic } } });
    const registry = (env) =>
      new ModelRegistry({ home: s.path("home"), piHome: s.path("pi"), env, scope: s.environment().scope });
    const withKey = registry({ KEY: "k" });
    const model = await withKey.find("anthropic/claude-opus-5-5");
    expect(model.native).toMatchObject({ baseUrl: "http://127.0.0.1:1", contextWindow: 7, api: "anthropic-messages" });
    expect((await withKey.native.getAuth(model.native)).auth.apiKey).toBe("k");
    expect(await registry({}).starting()).toBeUndefined();
  });

  test("values take variables and commands, and a failed command is not quoted", async () => {
    const env = { A: "1", PATH: process.env.PATH };
    const values = ["$A-${A}", "$$A$!", "x$MISSING", "!echo secret"];
    expect(await Promise.all(values.map((value) => resolveValue(value, env)))).toEqual([
      "1-1",
      "$A!",
      undefined,
      "secret",
    ]);
    await expect(resolveValue("!echo secret >&2; exit 3", env)).rejects.toThrow(
      /^A "!" command in models.json failed with code 3$/,
    );
  });

  test("the catalogue is imported for every variable that it reads, and has every starting model", async () => {
    const catalogue = await loadCatalogue();
    const read = new Set<string>();
    const ctx = { env: async (name) => void read.add(name), fileExists: async () => false };
    for (const { auth } of catalogue.values())
      await auth.apiKey?.resolve({ ctx, signal: new AbortController().signal });
    expect(read.size).toBeGreaterThan(30);
    expect([...read].filter((name) => !mayHoldCredentials({ [name]: "x" }))).toEqual([]);
    const masked = [];
    maskSecretVariables(Object.fromEntries([...read].map((name) => [name, `${name}-0123456789`])), {
      addKey: (key) => masked.push(key.split("-")[0]),
    });
    expect(masked).toEqual(expect.arrayContaining([...read].filter((name) => /_(KEY|TOKEN)(?!_FILE|_ID)/.test(name))));
    const ids = [...catalogue.values()].flatMap((provider) =>
      provider.getModels().map(({ id }) => `${provider.id}/${id}`),
    );
    expect(STARTING_MODELS.filter((id) => !ids.includes(id))).toEqual([]);
  });
});
