import { execFileSync } from "node:child_process";
import { utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { startSession } from "../support/index.ts";

async function startInRepository() {
  const started = await startSession({
    capabilities: "all",
    files: { kept: "same", changed: "old", ".gitattributes": "* filter=a=b" },
  });
  const { scratch } = started;
  const git = (...args) => execFileSync("git", args, { cwd: scratch.project, env: scratch.env, stdio: "pipe" });
  git("init", "-q", "-b", "mend-login");
  git("add", ".");
  git("-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "-qm", "Start");
  scratch.write("changed", "newer");
  for (let index = 0; index < 30; index++) scratch.write(`new-${index}`, "");
  return { ...started, git };
}

test("it tells of Git once, after the prompt, and runs no program of the repository's", async () => {
  const { agent, git, model, scratch, session } = await startInRepository();
  for (const key of ["core.fsmonitor", "filter.a=b.clean"]) git("config", key, "touch ../ran; cat");
  utimesSync(scratch.path("kept"), 1, 1);
  model.fallback = "done";
  await session.prompt("first");
  const first = model.lastRequest;
  expect(first.text).toMatch(/first.*Branch: mend-login\n M changed\n\?\? new-0\n.*… and 11 more/s);
  expect(scratch.exists("../ran")).toBe(false);

  scratch.write("another", "");
  await session.prompt("/reload");
  await session.prompt("second");
  expect(model.lastRequest.text.match(/Branch:/g)).toHaveLength(1);
  await (await agent.newSession()).prompt("first");
  expect(model.lastRequest.text).toContain("?? another");
  expect(model.lastRequest.system).toBe(first.system);
});

test("with every built-in tool and Git's status it stays under 3,000 tokens", async () => {
  const { model, session } = await startInRepository();
  model.reply("done");
  await session.prompt("Hello.");
  expect(model.lastRequest.tools.map(({ name }) => name)).toEqual(expect.arrayContaining(["web_fetch", "ask_user"]));
  // Providers count about four characters of such a request as a token.
  expect(JSON.stringify(model.lastRequest.body).length / 3.5).toBeLessThan(3_000);
});
