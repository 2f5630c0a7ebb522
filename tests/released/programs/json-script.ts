// A CI script on `run --json`: node json-script.ts PATH_OF_THE_COMMAND. Prints what it saw, as JSON.
import { spawnSync } from "node:child_process";
import { join } from "node:path";

const [command = ""] = process.argv.slice(2);
const extension = join(import.meta.dirname, "notes-extension.ts");

function run(...args: string[]) {
  const fixed = ["run", "--json", "--model", "offline/scripted", "-e", extension];
  const { status, stdout } = spawnSync(process.execPath, [command, ...fixed, ...args], { encoding: "utf8" });
  const lines = stdout.trim().split("\n");
  const events = lines.map((line) => JSON.parse(line));
  const [first, last] = [events[0], events.at(-1)];
  const tools = events.filter(({ type }) => type.startsWith("tool_") && type !== "tool_progress");
  const summary = {
    status,
    first: `${first.type} ${first.version}`,
    tools: tools.map(({ type, toolName, isError }) => [type, toolName ?? isError].join(" ").trim()),
    last: `${last.type} ${last.stopReason ?? last.code}`,
  };
  return { summary, sessionId: String(last.sessionId), answer: String(last.answer) };
}

const allowed = run("--yes", 'call bash {"command":"echo s3cret"}');
const unattended = run("--session", allowed.sessionId, 'call write {"path":"a.txt","content":"a"}');
const lost = run("--session", "00000000-0000-4000-8000-000000000000", "Hello");

console.log(
  JSON.stringify({
    answer: allowed.answer,
    sameSession: unattended.sessionId === allowed.sessionId,
    runs: [allowed, unattended, lost].map(({ summary }) => summary),
  }),
);
