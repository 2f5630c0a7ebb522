import { join } from "node:path";
import { type ExtensionAPI, oneLine } from "@pi-host/core";
import { repositoryOf } from "@pi-host/support/project";
import type { Limits } from "../limits.ts";

const MAX_LINE_LENGTH = 200;
const STATUS = ["status", "--porcelain", "-z", "--branch", "--no-renames", "--ignore-submodules=all"];

/** Settings as variables, which unlike `-c` take any name. */
function overriding(settings: readonly (readonly [string, string])[]): Record<string, string> {
  const variables = settings.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, value],
  ]);
  return { GIT_CONFIG_COUNT: String(settings.length), ...Object.fromEntries(variables) };
}

/** The branch and the changed files. Nobody has been asked, so no program that the repository names may run. */
async function describeRepository(
  pi: ExtensionAPI,
  top: string,
  limits: Limits,
  signal: AbortSignal,
): Promise<string | undefined> {
  async function git(args: string[], env = {}): Promise<string[] | undefined> {
    const options = {
      env: { GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "", ...env },
      signal,
      timeout: limits.gitStatusMs,
    };
    const ran = await pi.exec("git", ["-c", "core.fsmonitor=", ...args], options).catch(() => undefined);
    return ran?.code === 0 && !ran.truncated ? ran.stdout.split("\0").filter(Boolean) : undefined;
  }

  // Git is new enough for `GIT_CONFIG_COUNT` if this setting comes back.
  const keys = await git(["config", "--list", "--name-only", "-z"], overriding([["pi-host.probe", "1"]]));
  if (!keys) return undefined;
  const filters = keys.filter((key) => /^filter\..*\.(?:clean|process|required)$/s.test(key));
  const isSafe = filters.length === 0 || keys.includes("pi-host.probe");
  const status = isSafe ? await git(STATUS, overriding(filters.map((key) => [key, ""]))) : undefined;
  if (!status) {
    const [branch] = (await git(["branch", "--show-current"])) ?? [];
    return branch?.trim() ? `Branch: ${oneLine(branch, MAX_LINE_LENGTH)}` : undefined;
  }

  const [branch = "", ...changes] = status;
  const first = changes.slice(0, limits.gitStatusLines);
  const shown = first.filter((line) => pi.getReadPermission(join(top, line.slice("XY ".length))) !== "deny");
  const lines = shown.map((line) => line.slice(0, "XY ".length) + oneLine(line.slice("XY ".length), MAX_LINE_LENGTH));
  if (changes.length > shown.length) lines.push(`… and ${changes.length - shown.length} more`);
  return `Branch: ${oneLine(branch.slice("## ".length), MAX_LINE_LENGTH)}\n${lines.join("\n") || "No changes."}`;
}

/** Tells the model of Git after a conversation's first prompt. In the system prompt it would void every session's cache. */
export function activateGitStatus(pi: ExtensionAPI, limits: Limits): void {
  let isUnderWay = false;
  pi.on("session_tree", () => {
    isUnderWay = false;
  });
  pi.on("before_agent_start", async (_event, { sessionManager, signal }) => {
    if (isUnderWay) return;
    isUnderWay = true;
    const top = repositoryOf(pi.cwd);
    if (!top) return;
    if (
      sessionManager.getBranch().some((entry) => entry.type === "custom_message" && entry.customType === "git-status")
    )
      return;
    const description = await describeRepository(pi, top, limits, signal);
    if (!description) return;
    const content = `<git_status>\nAs it was at this prompt, with paths from ${top}. It is not updated.\n${description}\n</git_status>`;
    return { message: { customType: "git-status", content, display: false } };
  });
}
