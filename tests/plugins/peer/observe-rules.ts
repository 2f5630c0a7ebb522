import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { choose, type Scratch } from "../../support/index.ts";
import type { Subject } from "./observe.ts";
import { FILES, PROGRAMS, type RuleCase } from "./rule-cases.ts";

const STRICTNESS = ["ran", "asked", "refused"];
const REFUSAL = /was not run|(?:has been|is|was) (?:denied|blocked)|denied by your permission|deny rule/;

/** Call it before the agent starts. */
export function withStandIns(scratch: Scratch): Scratch {
  const folder = join(scratch.root, "stand-ins");
  for (const name of PROGRAMS) {
    scratch.write(join(folder, name), "#!/bin/sh\n");
    chmodSync(join(folder, name), 0o755);
  }
  scratch.env.PATH = folder + delimiter + scratch.env.PATH;
  return scratch;
}

let projects = 0;

/** What becomes of each call. A question is refused. */
export async function observeRules({ scratch, model, agent, spell }: Subject, { permissions, calls }: RuleCase) {
  const project = join(scratch.root, `rules-${++projects}`, "project");
  for (const path of [...FILES, "../outside"]) scratch.write(join(project, path), "text\n");
  for (const args of [["init"], ["add", "."]])
    execFileSync("git", args, { cwd: project, env: scratch.env, stdio: "ignore" });
  // Claude Code takes allow rules from a project that it was not told to trust only in this file, untracked.
  scratch.write(join(project, ".claude/settings.local.json"), { permissions });

  let next: object | undefined;
  let outcome = "";
  model.fallback = (request) => {
    if (request.tools.length === 0) return "A title";
    const call = next;
    next = undefined;
    if (!call && outcome === "ran" && REFUSAL.test(request.messages.findLast(({ role }) => role === "tool").text)) {
      outcome = "refused";
    }
    return call ? { calls: [call] } : "done";
  };
  agent.handle("session/request_permission", (question) => {
    outcome = "asked";
    return choose("reject_once")(question);
  });

  const session = await agent.newSession({ cwd: project });
  const outcomes: Record<string, string> = {};
  for (const text of calls) {
    const [, tool, file_path] = /^(Read|Write) (.*)$/.exec(text) ?? [];
    const content = tool === "Write" ? { content: "new" } : {};
    await tryCall(tool ? spell(tool, { file_path, ...content }, project) : spell("Bash", { command: text }, project));
    outcomes[text] = outcome;
    // Claude Code's shell stays where a `cd` has left it.
    if (text.startsWith("cd ")) await tryCall(spell("Bash", { command: `cd ${project}` }, project));
  }
  await session.close();
  return outcomes;

  async function tryCall(call: object) {
    [next, outcome] = [call, "ran"];
    // claude-agent-acp answers a prompt whose question was refused with an error.
    await session.prompt("go").catch((error) => {
      if (outcome !== "asked") throw error;
    });
  }
}

/** The calls on which pi-host is the more lenient. Without an ask rule, a question under `allow: ["Bash"]` is no rule's. */
export function lenient({ permissions }: RuleCase, ours: Record<string, string>, theirs: Record<string, string>) {
  const isByRule = (outcome: string) => outcome === "refused" || !permissions.deny;
  return Object.keys(ours)
    .filter(
      (call) =>
        !theirs[call] || (isByRule(theirs[call]) && STRICTNESS.indexOf(ours[call]) < STRICTNESS.indexOf(theirs[call])),
    )
    .map((call) => `${call}: ${ours[call]} here, ${theirs[call]} there`);
}
