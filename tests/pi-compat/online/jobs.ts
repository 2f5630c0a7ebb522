import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import { eventually } from "../../support/index.ts";
import { installed } from "../pi.ts";

/** The subagent, which is told "Leave a mark", runs a command and reports. */
function playSubagent(model) {
  model.fallback = ({ messages, toolResults }) => {
    if (!messages[0].text.includes("Leave a mark")) return "ok";
    return toolResults.length > 0
      ? "The mark is left."
      : { calls: [{ name: "bash", args: { command: "touch mark" } }] };
  };
}

function commit(scratch) {
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
      cwd: scratch.project,
      env: scratch.env,
    });
  git("init", "-q");
  git("add", ".");
  git("commit", "-qm", "start");
}

/** Each package's main job. A job throws when the package does not do it. */
export const JOBS = {
  async "pi-subagents"({ scratch, model, start }) {
    scratch.settings({ unguardedExtensions: ["pi-subagents"] });
    playSubagent(model);
    const { session, call } = await start();
    await call("subagents_enable");
    expect(await call("subagent", { agent: "delegate", task: "Leave a mark", async: false })).toContain(
      "The mark is left.",
    );
    expect(scratch.exists("mark")).toBe(true);
    expect(session.notices).toEqual([]);
  },

  async "@tintinweb/pi-subagents"({ scratch, model, start }) {
    scratch.settings({ unguardedExtensions: ["@tintinweb/pi-subagents"] });
    playSubagent(model);
    const { session, call } = await start();
    const task = {
      prompt: "Leave a mark",
      description: "mark",
      subagent_type: "general-purpose",
      run_in_background: false,
    };
    expect(await call("Agent", task)).toContain("The mark is left.");
    expect(scratch.exists("mark")).toBe(true);
    expect(session.notices).toEqual([]);
  },

  async "pi-prompt-template-model"({ scratch, model, start }) {
    // One folder for a user, but two here: we read Pi's from the environment, and the package from the home folder.
    for (const folder of [scratch.piDir, join(scratch.userHome, ".pi/agent")]) {
      scratch.write(join(folder, "prompts/quick.md"), "---\nmodel: test/small\n---\nBriefly: $@");
    }
    const { session } = await start();
    await session.prompt("/quick why");
    await session.prompt("and now");
    expect(model.requests.map((request) => [request.model, request.messages.at(-1).text])).toEqual([
      ["small", "Briefly: why"],
      ["model", "and now"],
    ]);
  },

  async "pi-mcp-adapter"({ scratch, start }) {
    const args = [join(installed("@modelcontextprotocol/server-everything"), "dist/index.js"), "stdio"];
    scratch.write(join(scratch.piDir, "mcp.json"), { mcpServers: { everything: { command: process.execPath, args } } });
    const { call } = await start();
    await call("mcp", { connect: "everything" });
    expect(await call("mcp", { tool: "everything_echo", args: '{"message":"hi"}' })).toContain("Echo: hi");
  },

  async "@aliou/pi-processes"({ scratch, start }) {
    const { call } = await start();
    await call("process", { action: "start", name: "writer", command: "touch made; sleep 600" });
    await eventually(() => expect(scratch.exists("made")).toBe(true));
  },

  async "@gotgenes/pi-permission-system"({ scratch, start }) {
    const policy = { permission: { "*": "allow", bash: { "*": "allow", "touch *": "deny" } } };
    scratch.write(join(scratch.piDir, "extensions/pi-permission-system/config.json"), policy);
    const { call } = await start();
    expect(await call("bash", { command: "echo fine" })).toMatch(/^fine/);
    await call("bash", { command: "touch mark" });
    expect(scratch.exists("mark")).toBe(false);
  },

  async "@juicesharp/rpiv-todo"({ start }) {
    const { session, call } = await start();
    await call("todo", { action: "create", subject: "Write the tests" });
    expect((await session.prompt("/todos")).notices.join()).toContain("Write the tests");
  },

  async "@juicesharp/rpiv-ask-user-question"({ start }) {
    const { agent, call } = await start();
    agent.handle("elicitation/create", ({ requestedSchema }) => {
      const [[field, schema]] = Object.entries(requestedSchema.properties);
      return { action: "accept", content: { [field]: (schema.enum ?? schema.oneOf.map((each) => each.const))[1] } };
    });
    const options = ["Tabs", "Spaces"].map((label) => ({ label, description: label }));
    expect(await call("ask_user_question", { questions: [{ question: "Which?", header: "Style", options }] })).toMatch(
      /^(?!.*Tabs).*Spaces/s,
    );
  },

  async "@juicesharp/rpiv-advisor"({ scratch, model, start }) {
    scratch.write(join(scratch.userHome, ".config/rpiv-advisor/advisor.json"), { modelKey: "test/small" });
    model.fallback = (request) => (request.model === "small" ? "Measure first." : "ok");
    expect(await (await start()).call("advisor")).toContain("Measure first.");
  },

  async "@juicesharp/rpiv-args"({ scratch, model, start }) {
    scratch.writeHome("skills/ship/SKILL.md", "---\nname: ship\ndescription: Ships\n---\nShip $1 from !`echo here`");
    await (await start()).session.prompt("/skill:ship api");
    expect(model.lastRequest.text).toContain("Ship api from here");
  },

  async "@samfp/pi-memory"({ start }) {
    const first = await start();
    await first.call("memory_remember", { type: "fact", key: "pref.indent", value: "likes tabs" });
    await first.agent.close();
    expect(await (await start()).call("memory_search", { query: "tabs" })).toContain("likes tabs");
  },

  async "pi-simplify"({ scratch, model, start }) {
    scratch.write("a.ts", "one\n");
    commit(scratch);
    scratch.write("a.ts", "two\n");
    await (await start()).session.prompt("/simplify");
    expect(model.lastRequest.text).toContain("a.ts");
  },

  async "pi-autoresearch"({ scratch, start }) {
    scratch.write("a.txt", "one\n");
    commit(scratch);
    const { session, call } = await start();
    await session.prompt("/autoresearch make it fast");
    await call("init_experiment", { name: "speed", metric_name: "ms" });
    expect(await call("run_experiment", { command: "echo METRIC ms=$((700 + 31))" })).toContain("731");
  },

  async "pi-btw"({ model, start }) {
    model.fallback = "An aside.";
    const { session } = await start();
    await session.prompt("/btw what is this");
    await eventually(() => expect(JSON.stringify(session.updates)).toContain("An aside."), 5_000);
  },

  async "pi-schedule-prompt"({ model, start }) {
    await (await start()).call("schedule_prompt", { action: "add", type: "once", schedule: "+2s", prompt: "Wake up" });
    await eventually(
      () => expect(model.lastRequest.messages.at(-1)).toMatchObject({ role: "user", text: "Wake up" }),
      6_000,
    );
  },
};
