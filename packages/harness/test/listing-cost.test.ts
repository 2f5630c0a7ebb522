import { statSync, utimesSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { scratch } from "./helpers.ts";

vi.mock("node:fs", { spy: true });

const IDS = Array.from({ length: 30 }, (_, index) => `s${index}`);

function store() {
  const s = scratch();
  for (const [index, id] of IDS.entries()) {
    const header = { type: "session", format: "pi-host", version: 1, id, cwd: s.path("project") };
    utimesSync(s.write(`home/sessions/${id}.jsonl`, `${JSON.stringify(header)}\n`), 1, 1_000 - index);
    s.write(`home/sessions/${id}/title.json`, { version: 1, title: id });
  }
  return () => s.environment({ limits: { sessionsPerPage: 4 } });
}

async function listFrom(cursor, environmentForPage) {
  const ids = [];
  do {
    const page = await environmentForPage().listSessions({ cursor });
    ids.push(...page.sessions.map(({ sessionId }) => sessionId));
    cursor = page.nextCursor;
  } while (cursor);
  return ids;
}

test("listing every page looks at each log once", async () => {
  const environment = store()();
  vi.mocked(statSync).mockClear();
  expect(await listFrom(undefined, () => environment)).toEqual(IDS);
  expect(vi.mocked(statSync).mock.calls.filter(([path]) => String(path).endsWith(".jsonl"))).toHaveLength(IDS.length);
});

test("a cursor works a second time, and in another process", async () => {
  const newEnvironment = store();
  const environment = newEnvironment();
  const { nextCursor } = await environment.listSessions();
  for (const each of [() => environment, () => environment, newEnvironment]) {
    expect(await listFrom(nextCursor, each)).toEqual(IDS.slice(4));
  }
});

test("a session that another process deletes between two pages is left out", async () => {
  const newEnvironment = store();
  const environment = newEnvironment();
  const { nextCursor } = await environment.listSessions();
  await newEnvironment().deleteSession("s4");
  expect(await listFrom(nextCursor, () => environment)).toEqual(IDS.slice(5));
});
