import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { COMMAND, callLine, createScratch, eventually, startAgent } from "../support/index.ts";

export const HUGE_BYTES = 10_000_001;
/** Under `isDiskFull`, no file can grow to this size. The session's log stays well below it. */
export const TOO_BIG_BYTES = 1_100_000;

export const digest = (content) => createHash("sha256").update(content).digest("hex");

/** The regular files below a folder with their digests, less Git's own. */
export function filesIn(folder: string): Map<string, string> {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const files = names.filter((name) => !/(^|\/)\.git(\/|$)/.test(name) && fs.lstatSync(join(folder, name)).isFile());
  return new Map(files.map((name) => [name, digest(fs.readFileSync(join(folder, name)))]));
}

/** The folders that a report says things are kept in. */
export const keptFolders = (text: string) => text.match(/\/[^\s`]*\/kept\/[\w-]+/g) ?? [];

/** A project with an agent in `allow-all`, and a user who answers no question unless told to. */
export async function startProject(files = {}, { context, cwd = ".", settings = {}, before = (_) => {} } = {}) {
  const scratch = createScratch(context);
  scratch.settings({ mode: "allow-all", ...settings });
  fs.writeFileSync(join(scratch.userHome, ".gitconfig"), "[user]\nname=a\nemail=a@b\n[init]\ndefaultBranch=main\n");
  for (const [name, content] of Object.entries(files)) scratch.write(name, content);
  const sh = (line: string) =>
    execFileSync("sh", ["-c", line], { cwd: scratch.project, env: scratch.env, encoding: "utf8", stdio: "pipe" });
  before(sh);

  const questions = [];
  const answers = [];
  async function launch({ isDiskFull = false } = {}) {
    const limited = ["sh", "-c", 'ulimit -f 1024; exec "$@"', "sh", process.execPath, COMMAND];
    const options = { args: ["--model", "offline/scripted"], ...(isDiskFull && { command: limited }) };
    const agent = await startAgent(scratch, options);
    agent.handle("session/request_permission", ({ toolCall, options }) => {
      questions.push(JSON.stringify(toolCall));
      const answer = answers.shift();
      const option = options.find(({ name }) => name === answer);
      return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
    });
    return agent;
  }
  const open = { cwd: scratch.path(cwd) };
  const [ready, go] = [scratch.path("../ready"), scratch.path("../go")];

  const project = {
    scratch,
    sh,
    questions,
    answers,
    session: await (await launch()).newSession(open),
    /** A session in another process, as another window has. */
    otherWindow: async () => (await launch()).newSession(open),
    names: () => [...filesIn(scratch.project).keys()].sort(),
    bash: (command: string) => project.session.call("bash", { command }),
    /** Resolves to the answer and the notices. */
    async say(command: string) {
      const { text, notices } = await project.session.prompt(command);
      return [text, ...notices].join("\n").trim();
    },
    /** Starts a command, and resolves once it has run `line`. It then waits to be finished, cancelled or killed. */
    async begin(line: string) {
      for (const file of [ready, go]) fs.rmSync(file, { force: true });
      const command = `${line}\ntouch ${ready}; until [ -e ${go} ]; do sleep 0.02; done`;
      const running = project.session.prompt(callLine("bash", { command }));
      await eventually(() => expect(fs.existsSync(ready)).toBe(true));
      return {
        finish() {
          fs.writeFileSync(go, "");
          return running;
        },
        cancel() {
          project.session.cancel();
          return running;
        },
      };
    },
    async restart({ crash = false, ...options } = {}) {
      const { agent, id } = project.session;
      await (crash ? agent.crash() : agent.close());
      project.session = await (await launch(options)).loadSession(id, open);
    },
  };
  return project;
}
