import { join } from "node:path";
import { expect, test } from "vitest";
import { createScratch, startAgent, startModel } from "../support/index.ts";

const skill = (description) => `---\ndescription: ${description}\n---\nSteps for ${description}.\n`;

test.each([true, false])("instructions, templates and skills reach the model (trusted: %s)", async (trusted) => {
  const scratch = createScratch();
  const model = await startModel(scratch);
  scratch.write("AGENTS.md", "\uFEFFIndent with tabs.\r\n");
  scratch.write(".pi/prompts/ship.md", "Ship it");
  scratch.write(".agents/skills/deploy/SKILL.md", skill("deployments"));
  scratch.writeHome("prompts/review.md", "---\nargument-hint: <file>\n---\nReview $1 for ${2:-bugs}.");
  scratch.write(join(scratch.piDir, "skills/pdf/SKILL.md"), skill("PDF files"));
  scratch.writeHome("extensions/pack/package.json", { name: "pack", pi: { extensions: [], skills: ["./skills"] } });
  scratch.writeHome("extensions/pack/skills/chart/SKILL.md", skill("charts"));

  const agent = await startAgent(scratch);
  agent.handle("session/request_permission", ({ options }) => {
    const { optionId } = options.find(({ kind }) => kind.startsWith(trusted ? "allow" : "reject"));
    return { outcome: { outcome: "selected", optionId } };
  });
  const session = await agent.newSession();

  expect(await session.prompt('/review "my file.ts"')).toMatchObject({ stopReason: "end_turn", text: "ok" });
  const { system, text } = model.lastRequest;
  expect(text).toBe("Review my file.ts for bugs.");
  expect(system).toContain("Indent with tabs.");
  expect(system.match(/(?<=SKILL.md\): ).+/g)).toEqual(["charts", ...(trusted ? ["deployments"] : []), "PDF files"]);
  expect(JSON.stringify(agent.requests("session/request_permission"))).toMatch(/\.agents\/skills/);
  expect(session.commands).toEqual(expect.arrayContaining(["review", "skill:pdf", "skill:chart"]));
  expect(session.commands.includes("ship")).toBe(trusted);

  await session.prompt("/skill:chart of sales");
  expect(model.lastRequest.text).toMatch(/Steps for charts.\n<\/skill>\n\nof sales$/);
  expect(model.lastRequest.system).toBe(system);
});
