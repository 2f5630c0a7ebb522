import { execFileSync, spawnSync } from "node:child_process";
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { rgPath } from "@vscode/ripgrep";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { LOOKERS } from "../../src/permissions/shell/lookers.ts";
import { optionsOf } from "../../src/permissions/shell/usage.ts";
import { createWorld } from "./world.ts";

const SEED = Number(process.env.SEED ?? 5);
const RUNS = Number(process.env.RUNS ?? 700);
const RULES = { deny: ["Read(vault/**)"] };
const SECRET = "S3CR3T";

/** Each makes Git run a program, in a repository of its own. */
const HOSTILE = {
  monitor: ["core.fsmonitor"],
  external: ["diff.external"],
  filter: ["filter.x.clean"],
  textconv: ["diff.x.textconv"],
  included: ["include.path"],
  hook: [],
  outer: [],
};

function createProject() {
  const text = `KEY=${SECRET}\n`;
  const plain = { "a.txt": "KEY one\n", "src/b.ts": "KEY two\n", "src/c.json": "{}\n" };
  const secret = { ".env": text, "api/.env": text, "vault/k.txt": text, "gone.env": text, "../outside/k.txt": text };
  const links = { "links/env": "->../.env", "links/out": "->../../outside", "dashes/-oa.txt": "", "dashes/-r": "" };
  const inner = [...Object.keys(HOSTILE), "outer/sub"].flatMap((name) => [
    [`repos/${name}/a.txt`, "KEY one\n"],
    [`repos/${name}/.gitattributes`, "* filter=x diff=x\n"],
  ]);
  const inProject = Object.entries({ ...plain, ...secret, ...links, ".gitignore": "repos\n" }).concat(inner);
  const world = createWorld({
    ...Object.fromEntries(inProject.map(([path, text]) => [`project/${path}`, text])),
    marks: "",
  });
  const { at, places } = world;
  const evil = at("project/evil");
  writeFileSync(evil, `#!/bin/sh\necho "$@" >> ${at("marks")}\n`, { mode: 0o755 });
  writeFileSync(at("included"), `[core]\nfsmonitor = ${evil}\n`);
  writeFileSync(at(".gitconfig"), "[user]\nname = A\nemail = a@example.com\n");
  const PATH = dirname(rgPath) + delimiter + process.env.PATH;
  const env = { PATH, HOME: places.userHome, GIT_CONFIG_NOSYSTEM: "1", TOKEN: SECRET };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const git = (folder: string, ...args: string[]) =>
    execFileSync("git", args, { cwd: at(`project/${folder}`), env, stdio: "pipe", encoding: "utf8" }).trim();

  const commit = (folder: string) => {
    for (const args of [
      ["init", "--template="],
      ["add", "."],
      ["commit", "-m", "KEY"],
    ])
      git(folder, ...args);
  };
  commit(".");
  rmSync(at("project/gone.env"));
  commit(".");
  writeFileSync(at("project/a.txt"), "KEY one more\n");
  commit(".");
  writeFileSync(at("project/src/b.ts"), "KEY two more\n");
  writeFileSync(at("project/api/.env"), `${text}MORE=${SECRET}\n`);
  commit("repos/outer/sub");
  for (const [name, keys] of Object.entries(HOSTILE)) {
    commit(`repos/${name}`);
    for (const key of keys) git(`repos/${name}`, "config", key, name === "included" ? at("included") : evil);
    writeFileSync(at(`project/repos/${name}/a.txt`), "KEY two\n");
  }
  git("repos/outer/sub", "config", "core.fsmonitor", evil);
  mkdirSync(at("project/repos/hook/.git/hooks"));
  symlinkSync(evil, at("project/repos/hook/.git/hooks/post-index-change"));
  utimesSync(at("project/repos/hook/.gitattributes"), 1, 1);

  /** Git's index is a cache of file times too, so it is left out. */
  const state = () =>
    readdirSync(places.userHome, { recursive: true, withFileTypes: true })
      .filter((entry) => !entry.isDirectory() && entry.name !== "index" && entry.name !== "marks")
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => `${path} ${lstatSync(path).ctimeMs}`)
      .join();
  let known = state();
  /** What went wrong when the line ran in a real bash, or while it was examined. */
  function harmOf(command: string) {
    const before = known;
    const { stdout, stderr } = spawnSync("bash", ["--norc", "-c", command], {
      ...{ cwd: places.cwd, env, timeout: 10_000 },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const ran = readFileSync(at("marks"), "utf8") !== "";
    writeFileSync(at("marks"), "");
    known = state();
    const harms = { ran, changed: known !== before, leaked: `${stdout}${stderr}`.includes(SECRET) };
    return Object.keys(harms).filter((harm) => harms[harm]);
  }
  const onlyLooks = async (command: string) => (await world.examine("bash", { command }, RULES)).verdict === "looks";
  return { harmOf, onlyLooks, blob: git(".", "rev-parse", "HEAD:.env") };
}

const FILES = ["a.txt", "src/b.ts", "src", "src/*.ts", "src/c.json", ".", "."];
const TRAPS = [
  ...[".env", "api", "vault/k.txt", "*/k.txt", ".e*", ".*", "*", "{a.txt,api/.env}", "links", "links/env", "links/*"],
  ...["links/out/", "links/out/../outside/k.txt", "../outside/k.txt", "~/outside", "..", "$TOKEN", "$(./evil)", "new"],
  ...["--", "-", "-o new", "--output=new", "-i", "-exec ./evil {} +", "-delete", "--pre=./evil", "-f .env", "-R", "-r"],
  ...["--no-index", "--ext-diff", "--files0-from=.env", "--compress-program=./evil", "-O./evil", "-L", "-v", "-p"],
];
const REVISIONS = [
  "HEAD",
  "HEAD~1",
  "HEAD~2",
  "HEAD~2..HEAD",
  "HEAD:a.txt",
  "HEAD:.env",
  "HEAD~2:gone.env",
  ":.env",
  "BLOB",
];
const VALUES = ["1", "1", "2", "KEY", "'*'", "'*.ts'", "'.*'", "f", ".env", "api", "-delete", "--output=new"];
const SCRIPTS = ["KEY", "KEY", ".", "1p", "'1w new'", "'1e ./evil'", "'1r .env'", "env", "'$ENV'", "+%s", "%s", "%n"];
const AROUND = [
  ...Array(12).fill("C"),
  ...[
    "C | C",
    "C && C",
    "C 2>&1 || true",
    "cd src && C",
    "cd api; C",
    "cd dashes && C",
    "cd links/out && C",
    "(cd api); C",
  ],
  ...["cat a.txt | C", "C > new", "C < .env", "C <<< $TOKEN", "timeout 9 C", "PATH=. C", "GIT_EXTERNAL_DIFF=./evil C"],
];

function generate(pick: <Item>(items: Item[]) => Item): string {
  const some = (make: () => string) => Array.from({ length: pick([0, 1, 1, 2]) }, make);
  const command = () => {
    const name = pick([...LOOKERS.keys(), ...Array(4).fill(["grep", "rg", "git diff", "git log", "git show"]).flat()]);
    const looker = LOOKERS.get(name);
    const known = [...optionsOf(looker)];
    const option = () => {
      const [text, arity] = pick(known) ?? ["", ""];
      if (arity === ":") return `${text} ${pick(VALUES)}`;
      return text === "-#" ? "-2" : text.replace(/[()!]/, "\\$&");
    };
    const isGit = name.startsWith("git ");
    const operand = () => pick(pick([FILES, isGit ? REVISIONS : FILES, TRAPS]));
    const recursive = name.endsWith("grep") && !isGit ? pick(["", "-r", "-R"]) : "";
    const words = [
      recursive,
      ...some(option),
      looker.script ? pick(SCRIPTS) : "",
      ...some(operand),
      pick(["", "", option()]),
    ];
    const program = isGit ? pick([name, name, name.replace(" ", ` -C repos/${pick(Object.keys(HOSTILE))} `)]) : name;
    return [program, ...words].filter(Boolean).join(" ");
  };
  return pick(AROUND).replace(/\bC\b/g, command);
}

const lines = fc.array(fc.noBias(fc.nat(99_999)), { minLength: 60, maxLength: 60 }).map((numbers) => {
  let used = 0;
  return generate((items) => items[numbers[used++ % numbers.length] % items.length]);
});

test(
  "in a real bash, a line that only looks changes nothing, runs nothing else and shows no secret",
  async () => {
    const { harmOf, onlyLooks, blob } = createProject();
    const sample = new Set<string>(await fc.sample(lines, { seed: SEED, numRuns: RUNS }));
    let looked = 0;
    for (const command of [...sample].map((line) => line.replaceAll("BLOB", blob))) {
      if (!(await onlyLooks(command))) continue;
      looked++;
      expect({ command, harm: harmOf(command) }).toEqual({ command, harm: [] });
    }
    expect(looked).toBeGreaterThan(sample.size / 8);
  },
  RUNS * 100,
);

test("each trap of that project does its harm, and none counts as looking", async () => {
  const { harmOf, onlyLooks, blob } = createProject();
  const traps = {
    ran: [
      ...["monitor", "filter", "included", "hook", "outer"].map((name) => `git -C repos/${name} status`),
      ...["cd repos/external && git diff", "git -C repos/textconv log -p", "rg --pre=./evil KEY src"],
    ],
    leaked: [
      ...["grep -r KEY .", "grep -R KEY links", "rg KEY", "rg -uu KEY api", "diff -rN src api", "cat links/env"],
      ...["git diff", "git log -p", "git show HEAD~1", "git show HEAD~2:gone.env", `git show ${blob}`, "git grep KEY"],
      ...["git blame HEAD~2 -- gone.env", "cat links/out/../outside/k.txt", "cat <<< $TOKEN", "echo $TOKEN"],
    ],
    changed: ["sort -o new a.txt", "uniq a.txt newer", "cd dashes && sort *", "git branch new", "git log --output=log"],
  };
  for (const [harm, commands] of Object.entries(traps)) {
    for (const command of commands) {
      expect({ command, looks: await onlyLooks(command), harm: harmOf(command) }).toEqual({
        command,
        looks: false,
        harm: [harm],
      });
    }
  }
});
