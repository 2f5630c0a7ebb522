import assert from "node:assert/strict";
import { figure, printTable } from "../rig/figures.ts";
import { InstantModel } from "../rig/model.ts";
import { startPiHost } from "../rig/pi-host.ts";
import { Scratch } from "../rig/scratch.ts";
import { Session } from "../rig/session.ts";
import { runInProject } from "./large-project.ts";

const RULES = 500;
const DECISIONS = 200;

/** A tool, its input, and the decision that it must get. No rule but the last matches, so all are tried. */
const CALLS = [
  ["read", { path: "src/a.ts" }, "allow"],
  ["write", { path: "src/b.ts", content: "" }, "ask"],
  ["bash", { command: "cat src/a.ts | head -5" }, "allow"],
  ["bash", { command: "cd src && timeout 60 npx vitest run a.ts 2>&1 | tail -20" }, "allow"],
  ["bash", { command: "git add src/a.ts && git commit -m 'Add a' > log" }, "ask"],
  ["bash", { command: "git status" }, "allow"],
] as const;

const KINDS = [
  "Bash(tool# run *)",
  "Bash(tool# * --force)",
  "Read(secrets#/**)",
  "Read(*.key#)",
  "Edit(src/gen#/*.ts)",
];

function ruleLists(count: number): Record<string, string[]> {
  const lists = { deny: [] as string[], ask: [] as string[], allow: [] as string[] };
  for (let index = 1; index < count; index++) {
    Object.values(lists)[index % 3]?.push(KINDS[index % KINDS.length]?.replace("#", String(index)) ?? "");
  }
  lists.allow.push("Bash(npx vitest *)");
  return lists;
}

const EXTENSION = `
  export function activate(pi) {
    pi.registerCommand("decide", { description: "Times a decision", async handler(args, ctx) {
      const times = [];
      let decision;
      for (let round = 0; round < ${DECISIONS}; round++) {
        await new Promise(setImmediate);
        const start = performance.now();
        ({ decision } = await pi.checkPermission(JSON.parse(args)));
        times.push(performance.now() - start);
      }
      ctx.reply(decision + " " + times.sort((a, b) => a - b)[times.length >> 1]);
    } });
  }`;

async function medians(count: number): Promise<number[]> {
  using scratch = new Scratch();
  using model = await InstantModel.start();
  const adding = `export const activate = (pi) => void pi.addPermissionRules(${JSON.stringify(ruleLists(count))});`;
  scratch.write("home/.pi-host/extensions/rules.mjs", adding);
  scratch.write("home/.pi-host/extensions/decide.mjs", EXTENSION);
  scratch.write("project/src/a.ts", "");
  await runInProject(scratch, "git", ["init", "--quiet"]);
  await using place = await startPiHost(scratch, model);
  const session = await Session.open(place, []);
  await place.agent.request("session/set_mode", { sessionId: session.id, modeId: "ask" });
  const times: number[] = [];
  for (const [toolName, input, expected] of CALLS) {
    const [decision, time] = (await session.prompt(`/decide ${JSON.stringify({ toolName, input })}`)).text.split(" ");
    assert.equal(decision, expected);
    times.push(Number(time));
  }
  return times;
}

/** The median time of one decision in the built command, under one rule and under many. */
export async function printRuleCosts(): Promise<void> {
  const [few, many] = [await medians(1), await medians(RULES)];
  const rows = CALLS.map(([toolName, input], index) => {
    const [one = 0, all = 0] = [few[index], many[index]];
    return [
      `${toolName} \`${Object.values(input)[0]}\``.replaceAll("|", "\\|"),
      figure(one, "ms"),
      figure(all, "ms"),
      figure(all / one, "×"),
    ];
  });
  printTable(["One decision", "1 rule", `${RULES} rules`, "Ratio"], rows);
}
