import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as core from "@pi-host/core";
import * as forHosts from "@pi-host/core/host";
import * as testing from "@pi-host/core/testing";
import { builtinExtensions } from "@pi-host/harness/internal";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { loadIndex } from "../src/assets.ts";
import { DECLARATION_NOTES } from "../src/generate/notes.ts";
import { inRepository } from "../src/generate/repository.ts";

const { entries, modules, permissions } = loadIndex();
const indexed = (kind) => entries.filter((entry) => entry.kind === kind).map(({ name }) => name);

/** An object's own members and those of its class. */
function membersOf(path, object) {
  const prototype = Object.getPrototypeOf(object);
  const inherited = prototype === Object.prototype ? [] : Object.getOwnPropertyNames(prototype);
  return [...Object.keys(object), ...inherited]
    .filter((name) => name !== "constructor")
    .map((name) => `${path}.${name}`);
}

test("the index has exactly the members of the running API", async () => {
  await using host = testing.createTestHost();
  const running = membersOf("testHost", host);
  const look = (ctx) => running.push(...membersOf("ctx", ctx), ...membersOf("ctx.sessionManager", ctx.sessionManager));
  await host.activate((pi) => {
    running.push(...membersOf("pi", pi), ...membersOf("pi.ui", pi.ui), ...membersOf("pi.events", pi.events));
    pi.registerCommand("look", { handler: (_args, ctx) => look(ctx) });
    pi.registerTool({ name: "look", description: "", parameters: z.object({}), execute: (...args) => look(args[4]) });
  });
  await host.runCommand("look");
  await host.callTool("look");

  expect(indexed("member").sort()).toEqual([...new Set(running)].sort());
});

test("the index has exactly core's hooks and exports", () => {
  expect(indexed("hook")).toEqual(Object.keys(core.HOOKS));
  expect(indexed("value").sort()).toEqual(Object.keys({ ...core, ...forHosts, ...testing }).sort());
});

test("each built-in tool's entry names exactly the arguments that the running tool takes", async () => {
  await using host = testing.createTestHost();
  for (const builtin of builtinExtensions) await host.host.activate(builtin);
  const described = host.host.tools.filter(({ name }) => indexed("arguments").includes(`ToolInputs.${name}`));
  expect(described.map(({ name }) => name)).toEqual(expect.arrayContaining(["read", "write", "edit", "bash", "grep"]));
  for (const { name, parameters } of described) {
    const { properties, required = [] } = parameters;
    const taken = Object.keys(properties).map((key) => `\`${key}${required.includes(key) ? "" : "?"}\``);
    const { text } = entries.find((entry) => entry.name === `ToolInputs.${name}`);
    expect(text.split(": ")[1].slice(0, -1).split(", ").sort()).toEqual(taken.sort());
  }
});

test("each file of core's API is a module, and each entry is in one", () => {
  const areas = readdirSync(inRepository("packages/core/src/api")).map((file) => file.replace(/\.ts$/, ""));
  const names = modules.map(({ name }) => name);
  expect(names).toEqual([...areas, "testing", "hosting"]);
  expect(new Set(entries.map(({ module }) => module))).toEqual(new Set(names));
  expect(modules.filter(({ summary, declarations }) => !summary || !declarations)).toEqual([]);
});

test("whatever an extension can use has a description and a row in the permission table", () => {
  const usable = entries.filter(({ name, kind }) => kind === "hook" || /^(pi|ctx)\./.test(name));
  const guarded = usable.map(({ name }) => name).filter((name) => !name.startsWith("ctx.sessionManager."));
  expect(usable.filter(({ text }) => !text)).toEqual([]);
  expect(permissions.flatMap(({ unlocks }) => unlocks).sort()).toEqual(guarded.sort());
});

test("every note belongs to an entry", () => {
  expect(entries.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(DECLARATION_NOTES)));
});

test("every example compiles", () => {
  // Under node_modules, where imports resolve as the kit's do and no other tool looks.
  const folder = mkdtempSync(inRepository("packages/kit/node_modules/.examples-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const scope = `import { defineHook, type ExtensionAPI } from "@pi-host/core";
    import { createTestHost } from "@pi-host/core/testing";
    import * as z from "zod";
    declare const pi: ExtensionAPI;`;
  const examples = [...entries.filter(({ example }) => example), { name: "wrong", example: "pi.notify(1);" }];
  for (const { name, example } of examples) writeFileSync(join(folder, `${name}.ts`), `${scope}\n${example}`);
  const files = examples.map(({ name }) => `${name}.ts`);
  const config = { extends: inRepository("tsconfig.json"), files, include: [] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));

  const tsc = inRepository("node_modules/typescript-native/bin/tsc");
  const { stdout } = spawnSync(process.execPath, [tsc, "--pretty", "false"], { cwd: folder, encoding: "utf8" });

  // The one error that was planted shows that the compiler ran.
  expect(stdout.trim().split("\n")).toEqual([expect.stringMatching(/^wrong\.ts.*TS2345/)]);
});
