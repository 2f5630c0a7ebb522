import { execSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { createScratch, REPOSITORY, type Scratch, startAgent, startModel } from "../support/index.ts";

export const PI_CONFINE = join(REPOSITORY, "packages/pi-confine");

const works = (line: string) => spawnSync("/bin/sh", ["-c", line]).status === 0;

/** Tried without the package, so that a fault of the package fails its tests and does not skip them. */
const hasSandbox =
  process.platform === "linux" &&
  works("socat -V && bwrap --unshare-user --unshare-net --unshare-pid --ro-bind / / --proc /proc true");

/** For `beforeEach`, or the start of a test. */
export function needSandbox({ skip }) {
  skip(!hasSandbox, "this system has no working bubblewrap and socat");
}

export const shellIn = (scratch: Scratch) => (line: string) =>
  String(execSync(line, { cwd: scratch.project, env: scratch.env, stdio: "pipe" }));

export const GIT_START = "git init -qb main && git add -A && git commit -qm Start";

/** A session in accept-edits mode. `prepare` is a shell line that runs in the project first. */
export async function startConfined({ files = {}, settings = {}, prepare = "", env = {}, cwd = "." } = {}) {
  const scratch = createScratch();
  const model = await startModel(scratch);
  scratch.settings({ mode: "accept-edits", ...settings });
  scratch.write("../user/.gitconfig", "[user]\nname = Ada\nemail = ada@example.com\n");
  for (const [path, text] of Object.entries(files)) scratch.write(path, text);
  const outside = shellIn(scratch);
  if (prepare) outside(prepare);
  Object.assign(scratch.env, env);
  const agent = await startAgent(scratch, { args: ["--extension", PI_CONFINE] });
  const session = await agent.newSession({ cwd: scratch.path(cwd) });

  /** What the model is told. */
  async function call(name: string, args: object, inSession = session) {
    model.reply({ calls: [{ name, args }] }, "Done.");
    await inSession.prompt("Go on.");
    return model.lastRequest.toolResults.at(-1);
  }
  const bash = (command: string, more = {}) => call("bash", { command, ...more });
  /** Runs lines from a file, so that no rule reads them. */
  function script(text: string, more = {}) {
    return bash(`sh ${scratch.write("../script.sh", text)}`, more);
  }
  const questions = () => agent.requests("session/request_permission").map(({ toolCall }) => toolCall.title);
  return { scratch, model, agent, session, outside, call, bash, script, questions };
}

/** A server on loopback that counts its requests. */
export async function startServer({ onTestFinished }) {
  const seen: string[] = [];
  const server = createServer(({ url }, response) => {
    seen.push(url);
    response.end("served\n");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { seen, host: `127.0.0.1:${server.address().port}` };
}

/** A line that asks for a page of `host`: directly, or through the proxy that the variables name. */
export function get(host: string, how: "direct" | "proxy") {
  if (how === "direct") return `printf 'GET / HTTP/1.0\\r\\n\\r\\n' | socat -t 5 - TCP:${host},shut-none`;
  const proxy = "${HTTP_PROXY##*@}";
  return `login=\${HTTP_PROXY#http://}; printf 'GET http://${host}/ HTTP/1.0\\r\\nProxy-Authorization: Basic %s\\r\\n\\r\\n' "$(printf %s "\${login%@*}" | base64 -w0)" | socat -t 5 - TCP:${proxy},shut-none`;
}
