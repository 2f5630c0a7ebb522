import { join } from "node:path";
import type { Launch } from "../rig/agent.ts";
import { type PiHostOptions, piHostLaunch } from "../rig/pi-host.ts";
import { program } from "../rig/programs.ts";
import type { Scratch } from "../rig/scratch.ts";
import { installPeer } from "./install.ts";

export interface Contender {
  readonly name: string;
  readonly role: "pi-host" | "peer" | "floor";
  /** Its `node_modules`. */
  readonly installed?: string;
  /** Every round gets a new scratch folder, and so finds no cache. */
  readonly cold?: boolean;
  /** Writes its configuration. */
  prepare(scratch: Scratch, modelUrl: string): Launch;
}

const switchedOn = (...names: string[]): Record<string, string> => Object.fromEntries(names.map((name) => [name, "1"]));

export function piHost(name: string, installed: string, api: PiHostOptions["api"], compat?: object): Contender {
  const entry = join(installed, "@pi-host/cli/dist/pi-host.js");
  return {
    name,
    role: "pi-host",
    installed,
    prepare: (scratch, modelUrl) => piHostLaunch(scratch, modelUrl, { entry, api, compat }),
  };
}

/** Those whose bill is taken. Each peer comes with its way of keeping MCP tools out of a request, and without it. */
export function billed(installed: string, peersFolder: string | undefined): Contender[] {
  // As pi-ai's catalogue has them for the model that claude-agent-acp asks for.
  const compat = { supportsMidConvoSystemMessages: true, supportsMidConvoToolChanges: true };
  const ours = [
    piHost("pi-host, a recent Claude", installed, "anthropic-messages", compat),
    piHost("pi-host, any OpenAI-compatible server", installed, "openai-completions"),
  ];
  if (!peersFolder) return ours;
  const quiet = { CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: "false" };
  return [
    ...ours,
    { ...claudeAgentAcp(peersFolder, { ...quiet, ENABLE_TOOL_SEARCH: "true" }), name: "claude-agent-acp, tool search" },
    claudeAgentAcp(peersFolder, quiet),
    { ...opencode(peersFolder, switchedOn("OPENCODE_EXPERIMENTAL_CODE_MODE")), name: "opencode, code mode" },
    opencode(peersFolder),
  ];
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
  const version = "1.19.5";
  const installed = installPeer(peersFolder, name, version);
  const prepare: Contender["prepare"] = (scratch, modelUrl) => {
    const config = "home/.config/opencode";
    const options = { baseURL: `${modelUrl}/v1`, apiKey: "none" };
    const bench = { npm: "@ai-sdk/openai-compatible", options, models: { instant: { tool_call: true } } };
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
