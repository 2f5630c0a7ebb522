// The manual's own path, and each example of which an agent lacks nothing.
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { createScratch, eventually, REPOSITORY, runCommand } from "../../support/index.ts";
import { exportTo, manualsExtension, TARGETS } from "../support.ts";
import { startAgentWith, task } from "./agents.ts";

const EXAMPLES = join(REPOSITORY, "examples");
const TOKEN = `ghp_${"a".repeat(30)}`;

/** For each example: its settings, and what shows that it works. */
const TRIALS = {
  checklist: {
    async run(agent) {
      await agent.prompt(task("checklist", { items: [{ task: "Export it", done: true }] }));
      expect(await agent.prompt("/checklist")).toContain("[x] Export it");
    },
  },
  "command-guard": {
    async run(agent, scratch, target) {
      scratch.write("old/a.txt", "");
      await agent.prompt(agent.bash("rm -r old"));
      expect([agent.questions(), scratch.exists("old")]).toEqual(target === "opencode" ? [0, true] : [1, false]);
    },
  },
  "compiler-errors": {
    settings: { command: ["sh", "-c", "echo a.ts: wrong; exit 1"] },
    async run(agent, scratch) {
      expect(await agent.prompt(agent.write(scratch.path("a.ts"), "x"))).toContain("a.ts: wrong");
    },
  },
  "format-on-edit": {
    settings: { formatters: { ".txt": ["sed", "-i", "s/x/y/"] } },
    async run(agent, scratch) {
      expect(await agent.prompt(agent.write(scratch.path("a.txt"), "x"))).toContain("sed formatted the file.");
      expect(scratch.read("a.txt")).toBe("y");
    },
  },
  "redact-secrets": {
    async run(agent, scratch) {
      expect(await agent.prompt(agent.read(scratch.write("token.txt", TOKEN)))).toContain("[secret]");
      expect(agent.model.requests.map(({ text }) => text).join()).not.toContain(TOKEN);
    },
  },
  // Its server is not on loopback, so it gets only as far as the check of its arguments, which Pi makes itself.
  "github-issue": {
    async run(agent) {
      expect(await agent.prompt(task("github_issue", { repository: "none", number: 1 }))).toMatch(
        /owner\/name|pattern|repository: expected to match/,
      );
    },
  },
  "dev-server": {
    async run(agent) {
      await agent.prompt("Say <hi>");
      expect(agent.model.requests.map(({ system }) => system).join()).toContain(
        "A development server is already running",
      );
    },
  },
  "model-approver": {
    settings: { model: "anthropic/claude-haiku-4-5" },
    async run(agent, scratch) {
      const obey = agent.model.fallback;
      const verdict = JSON.stringify({ safe: true, why: "It is harmless" });
      agent.model.fallback = (request) =>
        request.system.includes("You review one shell command") ? verdict : obey(request);
      await agent.prompt(agent.bash("touch approved"));
      expect([agent.questions(), scratch.exists("approved")]).toEqual([0, true]);
    },
  },
  "model-router": {
    settings: { small: "test/model", large: "test/absent" },
    async run(agent) {
      agent.model.reply(JSON.stringify({ hard: true }));
      expect(await agent.prompt("Say <hi>")).toContain("test/absent is unknown");
    },
  },
  "otel-tracer": {
    async run(agent, scratch) {
      await agent.prompt(agent.bash("echo traced"));
      await agent.close();
      await eventually(() => expect(scratch.read("spans.json")).toContain('"bash"'));
    },
  },
  "verify-changes": {
    settings: { command: ["sh", "-c", "echo still red; exit 1"], attempts: 1 },
    async run(agent, scratch) {
      await agent.prompt(agent.write(scratch.path("a.txt"), "x"));
      await agent.model.waitForRequest(({ text }) => text.includes("still red"));
    },
  },
};

/** A server on loopback, which stands for the development server and takes the spans. */
async function startServer(scratch) {
  const server = createServer(async (request, response) => {
    if (request.method === "POST") scratch.write("spans.json", await text(request));
    response.end("{}");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  scratch.defer(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

describe.each(TARGETS)("%s", { timeout: 600_000 }, (target) => {
  test("the manual's extension is made, exported and installed, and its guard and its tool work", async () => {
    const scratch = createScratch();
    const folder = await exportTo(scratch, target, await manualsExtension(scratch));
    const agent = await startAgentWith(scratch, target, [folder]);
    expect(await agent.prompt(task("count_words", { text: "one two three" }))).toContain("Words: 3");
    expect(await agent.prompt(agent.write(scratch.path("a.lock"), "x"))).toContain("Lock files are generated");
    expect(await agent.prompt(agent.bash("echo free"))).toContain("Result: free");
    expect(scratch.exists("a.lock")).toBe(false);
  });

  const names = readdirSync(EXAMPLES).filter((name) => !/\.json$|^(node_modules|support|own-host)$/.test(name));
  test.for(names)("example %s", async (name, { skip }) => {
    const scratch = createScratch();
    const out = join(scratch.root, "export");
    const { code, stdout, stderr } = await runCommand(scratch, [
      "ext",
      "export",
      join(EXAMPLES, name),
      "--to",
      target,
      "--out",
      out,
    ]);
    if (code !== 0) expect(stderr).toContain("would not honour");
    if (code !== 0 || stdout.includes(" lacks:")) skip("It does not fit");

    const url = await startServer(scratch);
    scratch.env.OTEL_EXPORTER_OTLP_ENDPOINT = url;
    const { settings, run } = TRIALS[name];
    const devServer = { [scratch.project]: { command: ["sleep", "600"], url } };
    scratch.settings({ extensions: { [name]: name === "dev-server" ? devServer : (settings ?? {}) } });
    await run(await startAgentWith(scratch, target, [out]), scratch, target);
  });
});
