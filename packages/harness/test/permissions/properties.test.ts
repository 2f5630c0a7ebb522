import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { decide } from "../../src/permissions/decide.ts";
import { createWorld } from "./world.ts";

const SEED = Number(process.env.SEED ?? 11);
const RUNS = Number(process.env.RUNS ?? 1_500);

const opinion = (...decisions: string[]) => fc.record({ decision: fc.constantFrom(...decisions), reason: fc.string() });
const situation = fc.record({
  mode: fc.constantFrom("ask", "accept-edits", "read-only", "allow-all"),
  opinions: fc.array(opinion("allow", "ask", "deny"), { maxLength: 3 }),
  protection: fc.constantFrom(undefined, "It holds secrets."),
  changesNothing: fc.boolean(),
  isProjectEdit: fc.boolean(),
  isAllowedForSession: fc.boolean(),
  hasSandboxedCaller: fc.boolean(),
  reachesOut: fc.boolean(),
});

test("no allow, from any source, lifts a deny, read-only mode, an ask or a protected file", async () => {
  const property = fc.asyncProperty(
    situation,
    fc.array(opinion("allow")),
    fc.array(opinion("allow")),
    (given, before, after) => {
      const allowing = {
        opinions: [...before, ...given.opinions, ...after],
        isAllowedForSession: true,
        isProjectEdit: true,
      };
      const says = (decision) => given.opinions.some((each) => each.decision === decision);
      for (const each of [given, { ...given, ...allowing }]) {
        const { decision, by } = decide(each);
        if (says("deny")) expect([decision, by]).toEqual(["deny", "deny"]);
        else if (given.mode === "read-only" && !given.changesNothing)
          expect([decision, by]).toEqual(["deny", "read-only"]);
        else if (says("ask")) expect([decision, by]).toEqual(["ask", "ask"]);
        else if (given.protection && given.mode !== "allow-all") expect([decision, by]).toEqual(["ask", "protection"]);
        else expect(decision).not.toBe("deny");
      }
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 1_000 });
});

test("for a sandboxed caller an allow changes nothing", async () => {
  const property = fc.asyncProperty(situation, opinion("allow"), (given, allow) => {
    const sandboxed = { ...given, hasSandboxedCaller: true };
    expect(decide({ ...sandboxed, opinions: [allow, ...given.opinions] })).toEqual(decide(sandboxed));
  });
  await fc.assert(property, { seed: SEED });
});

/** Each `L` is a line and each `W` a word. */
const LINES = [
  ...[
    "L; L",
    "L && L",
    "L || L",
    "L | L",
    "L |& L",
    "L & L",
    "L\nL",
    "L # L",
    "L #\\\nL",
    "(L)",
    "{ L; }",
    "! L",
    "time L",
  ],
  ...[
    "if L; then L; else L; fi",
    "for v in W; do L; done",
    "while L; do L; break; done",
    "case W in W) L;; *) L;; esac",
  ],
  ...["ok() { L; }; L", "[[ W == W ]] && L", "[[ W -eq 1 ]]; L", "((W)); L", "v=W; L", "v=W L", "PATH=W; L", "CI=W L"],
  ...["ok <<E\nW\nE\nL", "ok <<'E'\nW\nE\nL", "ok <<-E\n\tW\n\tE\nL", "ok <<E; L\nW\\\nE\nE", "ok <<< W", "coproc L"],
  ...["L > W", "L >> W", "L 2>&1", "L &> W", "L >| W", "L >& W", "L < W", "L <> W", "L > /dev/null", "L \\\nW"],
  ...["eval W", "sh -c W", "command W", "exec W", "env W", "printf W W W", "test W W", "read W <<< W", "W", "W W"],
];
const WORDS = [
  ...["$(L)", "`L`", '"$(L)"', "'$(L)'", "\\$(L)", '"`L`"', "<(L)", ">(L)", "'L'", '"L"', "$'L'", '$"W"', "WW", '"W"'],
  ...["${u:-W}", '"${u:-W}"', "${v/W/W}", "${v#W}", "${v:W}", "${a[W]}", "$((W))", "$[W]", "{W,W}", "[W]", "${ L; }"],
  ...["${u:+W}", "${u:?W}", "$(ok <<E\nW\nE\n)", "$(case a in a) L;; esac)", "$(L #W\n)", "@(W)", "~W", "a=W"],
];
const ATOMS = [
  ...["a", "-v", "bad", "v", "$v", '"$v"', "${!v}", "${v@P}", "'a[$(bad)]'", "'$(bad)'", "push", "pu\\sh", "{push,}"],
  ...["\\;", "\\'", '\\"', "\\\\", "#", "''", "./evil", "'", '"', "\\", ")", "}", "$"],
];
const COMMANDS = ["ok", "ok W", "ok W W", "ok W", "vcs log W", "vcs W", "bad", "b''ad W", "vcs push"];

/** Fills a template at random, with simpler parts the deeper they lie. */
function generate(kind: string, depth: number, pick: <Item>(items: Item[]) => Item): string {
  const leaves = kind === "L" ? ["ok", "ok", "ok", "bad"] : ATOMS;
  const templates = depth <= 0 ? leaves : pick(kind === "L" ? [COMMANDS, LINES] : [ATOMS, WORDS]);
  return pick(templates).replace(/L|W/g, (part) => generate(part, depth - 1, pick));
}

const line = fc.array(fc.noBias(fc.nat(9_999)), { minLength: 40, maxLength: 40 }).map((numbers) => {
  let used = 0;
  const pick = (items) => items[numbers[used++ % numbers.length] % items.length];
  return generate("L", pick([2, 3, 4]), pick);
});

test("in a real bash, no line that the rules allow runs a forbidden program or writes a file", async () => {
  const marker = (when: string) => `#!/bin/sh\nif ${when}; then echo "$0" >> "$MARKS"; fi\n`;
  const programs = { "bin/ok": marker("false"), "bin/vcs": marker('[ "$1" = push ]'), "bin/bad": marker("true") };
  const { at, examine, places } = createWorld({ ...programs, "project/evil/ok": marker("true"), marks: "" });
  const allow = ["ok", "vcs", "printf", "test", "read", "break", "eval"].map((name) => `Bash(${name} *)`);
  const env = { PATH: `${at("bin")}:${process.env.PATH}`, MARKS: at("marks") };
  // The pipe stays open until what runs in the background has ended too.
  const run = (text: string) =>
    spawnSync("bash", ["--norc", "-c", text], { cwd: places.cwd, env, input: "", timeout: 5_000 });
  const forbidden = () => readFileSync(at("marks"), "utf8").match(/.+/g) ?? [];

  const sample = new Set<string>(await fc.sample(line, { seed: SEED, numRuns: RUNS }));
  let allowed = 0;
  for (const command of sample) {
    if ((await examine("bash", { command }, { allow, deny: ["Bash(vcs push *)"] })).verdict !== "allow") continue;
    allowed++;
    run(command);
    expect({ command, ran: forbidden(), files: readdirSync(places.cwd) }).toEqual({
      command,
      ran: [],
      files: ["evil"],
    });
  }
  expect(allowed).toBeGreaterThan(sample.size / 10);
  // The markers do show a forbidden program.
  run("ok $(bad) | vcs push");
  expect(forbidden()).toHaveLength(2);
});
