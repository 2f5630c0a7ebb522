import { execSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { delimiter } from "node:path";
import { expect } from "vitest";
import { type AgentOptions, choose, type Scratch, startAgent, startModel } from "../support/index.ts";

/** Gives a function that explores, edits, tests and commits in a new session, and resolves to its questions' offers. */
export async function startTask(scratch: Scratch, options?: AgentOptions) {
  const names = ["a", "b", "c"];
  const model = await startModel(scratch);
  scratch.settings({ mode: "accept-edits" });
  scratch.write(".env", "KEY=1\n");
  scratch.write(".gitignore", ".env\n");
  for (const name of names) scratch.write(`src/${name}.ts`, "// First\n");
  // The real tools would take seconds to start.
  chmodSync(scratch.write("../bin/npx", '#!/bin/sh\necho "ran $*"\n'), 0o755);
  scratch.env.PATH = scratch.path("../bin") + delimiter + scratch.env.PATH;
  const agent = await startAgent(scratch, options);
  const git = (line: string) =>
    String(execSync(`git ${line}`, { cwd: scratch.project, env: scratch.env, stdio: "pipe" }));
  git(
    "init -b main && git config user.name Ada && git config user.email ada@example.com && git add . && git commit -m Start",
  );
  agent.handle("session/request_permission", choose("allow_always"));

  return async function work(oldText: string, newText: string) {
    const inSession = await agent.newSession();
    const bash = (command: string) => ({ name: "bash", args: { command } });
    const explore = [
      "git status",
      "git log --oneline -5",
      "ls -la src",
      `grep -rn ${oldText} src`,
      "cat src/a.ts | head -20",
      "find src -name '*.ts' | sort",
      "wc -l src/*.ts",
    ];
    const calls = [
      ...explore.map(bash),
      ...names.map((name) => ({ name: "edit", args: { path: `src/${name}.ts`, edits: [{ oldText, newText }] } })),
      ...[...names, ""].map((name) => bash(`npx vitest run ${newText}/${name} 2>&1 | tail -20`)),
      ...["npx tsc --noEmit", "git diff --stat"].map(bash),
      bash(`git add -A && git commit -m "$(cat <<'EOF'\nSay ${newText}\n\nIt's what \`a\` needs.\nEOF\n)"`),
    ];
    const before = agent.requests("session/request_permission").length;
    model.reply({ calls }, "Done.");
    const { toolCalls } = await inSession.prompt("Change the comments, test and commit.");
    expect(toolCalls.map(({ status }) => status)).toEqual(calls.map(() => "completed"));
    expect(git("log -1 --format=%s").trim()).toBe(`Say ${newText}`);
    return agent
      .requests("session/request_permission")
      .slice(before)
      .map(({ options }) => options.find(({ kind }) => kind === "allow_always")?.name);
  };
}
