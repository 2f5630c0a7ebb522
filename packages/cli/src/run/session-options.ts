import { existsSync } from "node:fs";
import {
  AgentHarness,
  type HarnessClient,
  type HarnessEnvironment,
  type HarnessEnvironmentOptions,
  type PermissionRequest,
  type PromptLimits,
} from "@pi-host/harness";
import { resolveTyped } from "@pi-host/harness/internal";
import { type Arguments, HOST_OPTIONS } from "../arguments.ts";
import { createEnvironment } from "../environment.ts";
import { UsageError } from "../exit-codes.ts";
import { readCount, readDollars } from "../numbers.ts";
import {
  chooseMode,
  chooseThinkingLevel,
  readServers,
  readThinkingLevel,
  sessionToContinue,
  standardMode,
} from "./request.ts";

/** The options of `run` and of a conversation. */
export const SESSION_OPTIONS = {
  ...HOST_OPTIONS,
  mcp: { type: "string", multiple: true },
  mode: { type: "string" },
  session: { type: "string" },
  continue: { type: "boolean", short: "c" },
  thinking: { type: "string" },
  "max-turns": { type: "string" },
  "max-cost": { type: "string" },
  "append-system-prompt": { type: "string", multiple: true },
  yes: { type: "boolean", short: "y" },
} as const;

/** Sessions in the current folder, as the command line wants them. */
export interface SessionMaker {
  readonly environment: HarnessEnvironment;
  /** The session that the command line names, if any. */
  readonly sessionId: string | undefined;
  readonly limits: PromptLimits;
  create(client: HarnessClient, sessionId: string | undefined): AgentHarness;
  /** Sets an open session's model, mode and thinking level. Resolves to a warning, if there is one. */
  applyChoices(harness: AgentHarness, isStored: boolean, signal: AbortSignal): Promise<string | undefined>;
}

/** Throws a `UsageError` before anything has started. */
export function readSessionOptions(
  values: Arguments<typeof SESSION_OPTIONS>["values"],
  ofCommand: HarnessEnvironmentOptions = {},
): SessionMaker {
  // An editor shows a notice before anything runs. A script would go on without what may be its guard.
  const missing = values.extension?.find((path) => !existsSync(resolveTyped(path)));
  if (missing) throw new UsageError(`The extension ${missing} does not exist`);
  const maxTurns = readCount("max-turns", values["max-turns"]);
  const maxCost = readDollars("max-cost", values["max-cost"]);
  const thinkingLevel = readThinkingLevel(values.thinking);
  const named = sessionToContinue(values);
  const environment = createEnvironment(values, { ...ofCommand, limits: maxTurns ? { turnsPerPrompt: maxTurns } : {} });
  const appendSystemPrompt = values["append-system-prompt"]?.join("\n\n");
  const mode = standardMode(values.mode);
  const servers = values.mcp?.flatMap(readServers) ?? [];

  return {
    environment,
    sessionId: named,
    limits: { maxTurns, maxCost },
    create(client, sessionId) {
      const harness = new AgentHarness(environment, {
        cwd: process.cwd(),
        sessionId,
        mode,
        client,
        appendSystemPrompt,
      });
      harness.setClientMcpServers(servers);
      return harness;
    },
    async applyChoices(harness, isStored, signal) {
      // A stored session has choices of its own, which would otherwise win.
      if (isStored && values.model) await harness.setModel(values.model);
      if (values.mode !== undefined && (isStored || !mode)) await chooseMode(harness, values.mode, signal);
      return thinkingLevel && chooseThinkingLevel(harness, thinkingLevel, signal);
    },
  };
}

/** Whether `--yes` answers this question: only the mode asks it. */
export const isCoveredByYes = ({ explicit, isProtected }: PermissionRequest): boolean => !explicit && !isProtected;
