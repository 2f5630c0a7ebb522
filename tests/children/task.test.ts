import { expect, test } from "vitest";
import { choose, startSession } from "../support/index.ts";
import { startScripted, task } from "./support.ts";

const agentFile = (fields: string, body = "") => `---\n${fields}\n---\n${body}`;
const descriptionIn = (request) => request.tools.find(({ name }) => name === "task")?.description;

test("agents come from the home folder, the trusted project, packages and extensions", async () => {
  const { scratch, agent, model, requestsOf } = await startScripted(
    {
      start: [
        {
          calls: [
            task("review", { agent: "Reviewer" }),
            task("look", { agent: "explore" }),
            task("x", { agent: "typo" }),
            task("write", { agent: "writer" }),
          ],
        },
      ],
      write: [{ calls: [{ name: "ls" }] }],
    },
    { models: [{}, { id: "small" }], files: { "AGENTS.md": "Tabs, please." } },
  );
  const fields = "name: reviewer\ndescription: Use when: code needs a look\ntools: Read, Glob\nmodel: test/small";
  scratch.write(".pi/agents/Review.MD", `\ufeff${agentFile(fields, "You review.")}`.replaceAll("\n", "\r\n"));
  scratch.writeHome("agents/reviewer.md", agentFile("description: The user's own"));
  scratch.writeHome(
    "agents/writer.md",
    agentFile(
      "model: sonnet\ntools:\n  - write\n  - ls\ndisallowed-tools: Write\nmax_turns: 1",
      "You write.\n\nBriefly.",
    ),
  );
  scratch.writeHome("agents/typo.md", agentFile("description: Reads\ntools: raed"));
  scratch.writeHome("agents/map.md", agentFile("description: Reads\ntools:\n  write: false"));
  scratch.writeHome("agents/README.md", "Notes on my agents.");
  scratch.writeHome("agents/broken.md", agentFile("description: Pushes\ntools: Bash(git push *)"));
  scratch.writeHome("extensions/pack/package.json", { name: "pack", pi: { extensions: ["index.mjs"] } });
  scratch.writeHome("extensions/pack/agents/packed.md", agentFile("description: From a package"));
  scratch.writeHome(
    "extensions/pack/index.mjs",
    `export const activate = (pi) => void pi.on({ name: "task:agents", kind: "transform" }, ({ agents }) => ({ agents: [...agents, { name: "made", description: "From code" }] }));`,
  );

  await (await agent.newSession()).prompt("untrusted");
  expect(descriptionIn(model.lastRequest)).toContain("- reviewer: The user's own");
  agent.handle("session/request_permission", choose("Trust"));
  const session = await agent.newSession();
  await session.prompt("start");

  expect(descriptionIn(model.lastRequest).match(/(?<=^- )\S+(?=:)/gm)).toEqual([
    "reviewer",
    "typo",
    "writer",
    "packed",
    "made",
    "general",
    "explore",
  ]);
  expect(descriptionIn(model.lastRequest)).toContain("- reviewer: Use when: code needs a look");
  expect(requestsOf("review")).toMatchObject([
    { model: "small", toolNames: ["find", "read"], system: expect.stringMatching(/^You review\..*Tabs, please/s) },
  ]);
  expect(requestsOf("look")).toMatchObject([{ model: "model", toolNames: ["bash", "find", "grep", "ls", "read"] }]);
  expect(requestsOf("write")).toMatchObject([{ model: "model", toolNames: ["ls"] }]);
  expect(descriptionIn(model.lastRequest)).toContain("- writer: You write.\n");
  expect(model.lastRequest.toolResults.slice(2)).toEqual([
    expect.stringContaining("none of its tools: raed"),
    expect.stringContaining("limit of turns"),
  ]);
  expect(session.notices.toSorted()).toEqual([
    expect.stringMatching(/broken\.md was left out: its tools must be names/),
    expect.stringMatching(/map\.md was left out: its tools must be a list/),
  ]);
});

test("task gives way to an extension's tool, and a setting turns it off", async () => {
  const { session, model, scratch } = await startSession({
    extensions: { mine: `pi.registerTool(tool("task", () => ""));` },
  });
  await session.prompt("hello");
  expect(descriptionIn(model.lastRequest)).toBe("task");

  scratch.extension("mine.mjs", "export function activate() {}");
  scratch.settings({ extensions: { "builtin-task": { enabled: false } } });
  await (await session.agent.newSession()).prompt("hello");

  expect(descriptionIn(model.lastRequest)).toBeUndefined();
  expect(session.notices).toEqual([]);
});
