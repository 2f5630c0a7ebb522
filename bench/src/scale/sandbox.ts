import assert from "node:assert/strict";
import { figure, MB, meanTime, printTable } from "../rig/figures.ts";
import { InstantModel } from "../rig/model.ts";
import { startPiHost } from "../rig/pi-host.ts";
import { Scratch } from "../rig/scratch.ts";
import { Session } from "../rig/session.ts";

const SESSIONS = 15;
const TURNS = 100;

const withTool = (parameters: string): string => `
  const execute = () => ({ content: [{ type: "text", text: "It ran." }] });
  export const activate = (pi) => pi.registerTool({ name: "measured", description: "", parameters: ${parameters}, execute });`;

const VARIANTS = [
  { name: "Not sandboxed", source: withTool('{ type: "object" }') },
  { name: "Sandboxed", source: withTool('{ type: "object" }'), permissions: [] },
  { name: "Sandboxed, with zod", source: `import * as z from "zod"; ${withTool("z.object({})")}`, permissions: [] },
];

async function measure({ name, source, permissions }: (typeof VARIANTS)[number]): Promise<string[]> {
  using scratch = new Scratch();
  using model = await InstantModel.start();
  const folder = "home/.pi-host/extensions/measured";
  scratch.write(`${folder}/index.js`, source);
  scratch.write(`${folder}/package.json`, {
    name: "measured",
    type: "module",
    pi: { extensions: ["./index.js"], permissions },
  });
  await using place = await startPiHost(scratch, model);
  const resident = (): number => (place.agent.processes[0]?.residentBytes ?? Number.NaN) / MB;

  const first = await Session.open(place, []);
  const turn = await meanTime(TURNS, async () =>
    assert.match((await first.prompt({ tool: "measured", input: {} })).text, /It ran/),
  );
  const before = resident();
  const open = await meanTime(SESSIONS, () => Session.open(place, []));
  return [name, figure(open, "ms"), figure((resident() - before) / SESSIONS, "MB"), figure(turn, "ms")];
}

export async function printSandboxCosts(): Promise<void> {
  const rows: string[][] = [];
  for (const variant of VARIANTS) rows.push(await measure(variant));
  printTable(
    [
      "An extension with one tool",
      `Open a session, mean of ${SESSIONS}`,
      "Resident memory a session",
      `A turn that calls it, mean of ${TURNS}`,
    ],
    rows,
  );
}
