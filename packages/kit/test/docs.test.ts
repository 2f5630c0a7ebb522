import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { loadIndex } from "../src/assets.ts";
import { renderHookReference } from "../src/generate/hook-reference.ts";
import { inRepository, readSource } from "../src/generate/repository.ts";
import { GUIDE, HOOK_REFERENCE } from "../src/generate/shipped-docs.ts";
import { refreshSnippets } from "../src/generate/snippets.ts";

const STALE = "Stale. Run: pnpm --filter @pi-host/kit run docs";
const { entries } = loadIndex();
const guide = readSource(GUIDE);

test("the hook reference is what core's table and types give", () => {
  expect(readSource(HOOK_REFERENCE), STALE).toBe(renderHookReference(entries));
});

test("every TypeScript block of the guide is a tested file, as it is now", () => {
  const emptied = guide.replace(/^```ts\n.*?^```$/gms, "```ts\n```");
  expect(emptied).not.toBe(guide);
  expect(guide, STALE).toBe(refreshSnippets(emptied));
});

test("the guide names only members that exist, and every example", () => {
  const prose = guide.replace(/^```.*?^```$/gms, "");
  const named = prose.match(/(?<=`)(pi|ctx|host)\.\w+/g).map((name) => name.replace(/^host/, "testHost"));
  expect(entries.map(({ name }) => name)).toEqual(expect.arrayContaining(named));

  const examples = readdirSync(inRepository("examples")).filter(
    (name) => !["node_modules", "package.json", "support"].includes(name),
  );
  expect(examples.filter((name) => !guide.includes(`examples/${name}/`) && !guide.includes(`\`${name}\``))).toEqual([]);
});
