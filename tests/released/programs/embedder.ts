// Embeds the whole agent, with the scripted model. Prints what it saw, as JSON.
import { join } from "node:path";
import { AgentHarness, type HarnessClient, HarnessEnvironment, HarnessError } from "@pi-host/harness";

const asked: string[] = [];
const results: string[] = [];
const client: HarnessClient = {
  async requestPermission({ toolName }) {
    asked.push(toolName);
    return toolName === "bash" ? "allow_session" : "reject";
  },
};
const environment = new HarnessEnvironment({
  model: "offline/scripted",
  extensionPaths: [join(import.meta.dirname, "notes-extension.ts")],
  limits: { turnsPerPrompt: 5 },
});

const first = new AgentHarness(environment, { cwd: process.cwd(), client, mode: "ask" });
first.on("update", (update) => {
  if (update.type === "reply") results.push(update.text);
  if (update.type !== "tool_ended") return;
  const text = update.result.content.map((part) => (part.type === "text" ? part.text : "")).join("");
  results.push(update.isError ? "failed" : text.trim());
});
first.setClientMcpServers([]);
await first.open();
await first.start();
const ends: string[] = [];
for (const prompt of [
  'call bash {"command":"touch one && echo s3cret"}',
  'call bash {"command":"touch two && printf again"}',
  'call write {"path":"a.txt","content":"a"}',
  'call todo {"text":"milk"}',
  "/plan the day",
]) {
  ends.push((await first.prompt(prompt)).stopReason);
}
await first.setMode("read-only");
const refusal = await first.setModel("no/such").catch((error) => error instanceof HarnessError && error.code);
await first.close();

const [stored] = (await environment.listSessions({ cwd: process.cwd() })).sessions;
const second = new AgentHarness(environment, { cwd: process.cwd(), sessionId: stored?.sessionId });
await second.open();
const replayed = [...second.replay()].flatMap((update) => (update.type === "tool_call" ? update.toolName : []));
await second.close();

console.log(JSON.stringify({ asked, results, ends, refusal, replayed }));
