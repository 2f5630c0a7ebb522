import { join } from "node:path";
import type { Launch } from "../rig/agent.ts";
import { type PiHostOptions, piHostLaunch } from "../rig/pi-host.ts";
import { program } from "../rig/programs.ts";
import type { Scratch } from "../rig/scratch.ts";
import { installPeer } from "./install.ts";

export interface Contender {
  readonly name: string;
  /** A cold pi-host gets a new home each round, and so finds no cache. Neither it nor the floor has a target. */
  readonly role: "pi-host" | "peer" | "cold" | "floor";
  /** Its `node_modules`. */
  readonly installed?: string;
  /** Writes its configuration. */
  prepare(scratch: Scratch, modelUrl: string): Launch;
}

/** In tokens, for each agent whose model we describe. It is also that of claude-agent-acp's default model. */
const WINDOW = 1_000_000;

const switchedOn = (...names: string[]): Record<string, string> => Object.fromEntries(names.map((name) => [name, "1"]));

function piHost(name: string, installed: string, api: PiHostOptions["api"], compat?: object): Contender {
  const entry = join(installed, "@pi-host/cli/dist/pi-host.js");
  return {
    name,
    role: "pi-host",
    installed,
    prepare: (scratch, modelUrl) => piHostLaunch(scratch, modelUrl, { entry, api, compat, contextWindow: WINDOW }),
  };
}

/** Who takes part in each measurement. */
export function lineUp(
  installed: string,
  peersFolder: string | undefined,
): Record<"long" | "short" | "overhead", Contender[]> {
  // As pi-ai's catalogue has them for the model that claude-agent-acp asks for.
  const compat = { supportsMidConvoSystemMessages: true, supportsMidConvoToolChanges: true };
  const openAi = piHost("pi-host, OpenAI's format", installed, "openai-completions");
  const ours = [piHost("pi-host, Anthropic's format", installed, "anthropic-messages", compat), openAi];
  const cold: Contender = { ...openAi, name: "pi-host, cold", role: "cold" };
  if (!peersFolder) return { long: ours, short: ours, overhead: [...ours, cold, floor] };

  const quiet = { CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: "false" };
  /** Each peer with its way of keeping tools out of a request, which is its cheapest. */
  const frugal = [
    { ...claudeAgentAcp(peersFolder, { ...quiet, ENABLE_TOOL_SEARCH: "true" }), name: "claude-agent-acp, tool search" },
    { ...opencode(peersFolder, switchedOn("OPENCODE_EXPERIMENTAL_CODE_MODE")), name: "opencode, code mode" },
    { ...codexAcp(peersFolder), name: "codex-acp, code mode" },
  ];
  const direct = [
    claudeAgentAcp(peersFolder, quiet),
    opencode(peersFolder),
    codexAcp(peersFolder, ['model = "instant"', `model_context_window = ${WINDOW}`]),
  ];
  return {
    long: [...ours, ...frugal],
    short: [...ours, ...frugal, ...direct],
    overhead: [...ours, cold, ...direct, floor],
  };
}

export const floor: Contender = {
  name: "Floor",
  role: "floor",
  prepare: ({ project, env }, modelUrl) => ({
    command: process.execPath,
    args: [program("floor")],
    cwd: project,
    env: { ...env, MODEL_URL: modelUrl },
  }),
};

/** `variables` change its set-up. */
export function claudeAgentAcp(peersFolder: string, variables: Record<string, string> = {}): Contender {
  const name = "@agentclientprotocol/claude-agent-acp";
  const installed = installPeer(peersFolder, name, "0.117.1");
  const prepare: Contender["prepare"] = (scratch, modelUrl) => {
    scratch.write("home/.claude/settings.json", { permissions: { defaultMode: "default" } });
    const env = {
      ...scratch.env,
      ANTHROPIC_BASE_URL: modelUrl,
      ANTHROPIC_API_KEY: "none",
      ENABLE_TOOL_SEARCH: "false",
      ...switchedOn(
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
        "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL",
        "DISABLE_AUTOUPDATER",
        "DISABLE_ERROR_REPORTING",
        "DISABLE_TELEMETRY",
      ),
      ...variables,
    };
    return { command: process.execPath, args: [join(installed, name, "dist/index.js")], cwd: scratch.project, env };
  };
  return { name: "claude-agent-acp", role: "peer", installed, prepare };
}

/** `variables` change its set-up. */
export function opencode(peersFolder: string, variables: Record<string, string> = {}): Contender {
  const name = `opencode-${process.platform}-${process.arch}`;
  const version = "1.19.6";
  const installed = installPeer(peersFolder, name, version);
  const prepare: Contender["prepare"] = (scratch, modelUrl) => {
    const config = "home/.config/opencode";
    const options = { baseURL: `${modelUrl}/v1`, apiKey: "none" };
    const bench = {
      npm: "@ai-sdk/openai-compatible",
      options,
      models: { instant: { tool_call: true, limit: { context: WINDOW, output: 32_000 } } },
    };
    const settings = { autoupdate: false, enabled_providers: ["bench"], model: "bench/instant", provider: { bench } };
    scratch.write(`${config}/opencode.json`, settings);
    // Without these two it downloads a plugin in the background.
    scratch.folder(`${config}/node_modules`);
    scratch.write(`${config}/package-lock.json`, {
      packages: { "": { dependencies: { "@opencode-ai/plugin": version } } },
    });
    const offline = switchedOn(
      "OPENCODE_DISABLE_AUTOUPDATE",
      "OPENCODE_DISABLE_DEFAULT_PLUGINS",
      "OPENCODE_DISABLE_LSP_DOWNLOAD",
      "OPENCODE_DISABLE_MODELS_FETCH",
      "OPENCODE_PURE",
    );
    const command = join(installed, name, "bin/opencode");
    return {
      command,
      args: ["acp", "--hostname", "127.0.0.1"],
      cwd: scratch.project,
      env: { ...scratch.env, ...offline, ...variables },
    };
  };
  return { name: "opencode", role: "peer", installed, prepare };
}

/** Its default model calls tools from scripts, and has a window of its own. A model that it does not know calls them directly. */
function codexAcp(peersFolder: string, settings: readonly string[] = []): Contender {
  const name = "@agentclientprotocol/codex-acp";
  const installed = installPeer(peersFolder, name, "2.14.1");
  const online = [
    "apps",
    "plugins",
    "remote_plugin",
    "daemon_auto_start",
    "daemon_updates",
    "api_key_model_discovery",
    "model_catalog_lookup",
  ];
  const prepare: Contender["prepare"] = (scratch, modelUrl) => {
    const config = [
      ...settings,
      'model_provider = "bench"',
      `model_providers.bench = { name = "bench", base_url = "${modelUrl}/v1", env_key = "BENCH_KEY", wire_api = "responses" }`,
      "check_for_update_on_startup = false",
      'web_search = "disabled"',
      "analytics.enabled = false",
      "feedback.enabled = false",
      ...online.map((feature) => `features.${feature} = false`),
    ];
    scratch.write("home/.codex/config.toml", config.join("\n"));
    // In its default mode a second model reviews each call. In this one the user does, as with the others.
    const env = {
      ...scratch.env,
      CODEX_HOME: scratch.folder("home/.codex"),
      BENCH_KEY: "none",
      INITIAL_AGENT_MODE: "workspace-write",
    };
    return { command: process.execPath, args: [join(installed, name, "dist/index.js")], cwd: scratch.project, env };
  };
  return { name: "codex-acp", role: "peer", installed, prepare };
}
