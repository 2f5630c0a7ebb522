import { copyFileSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { RememberedRules } from "../../src/permissions/rules/remembered-rules.ts";
import { createWorld } from "./world.ts";

async function check(files, rules, expected, options?) {
  expect(await createWorld(files, options).verdicts(rules, expected, options?.call)).toEqual(expected);
}

test("a deny rule's path is a gitignore pattern, checked as written and with links resolved", () =>
  check(
    { "project/a.key": "", "project/alias": "->a.key", "project/b.key": "->plain", "real/n": "", notes: "->real" },
    { deny: ["Read(*.key)", "Read(secrets/)", "Read(~/notes/**)", "Read(./top)", "Read(app/(auth)/*.{ts,js})"] },
    {
      deny: [
        ...[
          "Read a.key",
          "Read x/.a.key",
          "Read ../a.key",
          "Read A.KEY",
          "Read alias",
          "Read b.key",
          "Read a\nb/c.key",
        ],
        ...["Read x/secrets/y/z", "Ls secrets", "Read ~/notes/n", "Grep ~/notes", "Read ../real/n", "Read top"],
        ...["Read x/top", "Read app/(auth)/a.js", "Edit a.key", "Write new.key"],
      ],
      none: ["Read a.keys", "Read my-secrets/x", "Read ~/notes2/n", "Read app/auth/a.js"],
    },
  ));

test("a path with one slash starts at the project, and at the root too where that restricts", async () => {
  await check({}, { deny: ["Read(/etc/**)", "Read(//opt/x)"] }, { deny: ["Read etc/a", "Read /etc/a", "Read /opt/x"] });
  await check({}, { allow: ["Edit(/lib/**)"] }, { allow: ["Write lib/a"], none: ["Write /lib/a"] });
});

test("an allow rule holds only for where a file really lies", () =>
  check(
    {
      "project/docs/out": "->../../elsewhere",
      "project/docs/gone": "->../../new",
      "project/lib": "->..",
      "elsewhere/a": "",
    },
    { allow: ["Edit(docs/**)", "Edit(lib/**)", "Write(*.md)"] },
    {
      allow: ["Write docs/a", "Edit docs/x/.y", "Write x/a.md"],
      none: [
        "Write docs/out/a",
        "Write docs/gone",
        "Write docs/../a",
        "Write lib/a",
        "Write ../a.md",
        "Write x/docs/a",
      ],
    },
  ));

test("files with secrets are protected for reading, and what the model needs is not", () =>
  check(
    {
      "project/key": "->../.ssh/id",
      "project/py/.env/bin/python": "",
      ".pi-host/skills/a/SKILL.md": "",
      ".aws": "->dotfiles/aws",
      "dotfiles/aws/credentials": "",
    },
    {},
    {
      protected: [
        ...[
          "Read .env",
          "Read prod.env",
          "Read x/.ENV.local",
          "Read key",
          "Grep ~/.ssh",
          "Read ~/.netrc",
          "Read ~/dotfiles/aws/credentials",
        ],
        ...["Read ~/.pi-host/auth.json", "Read ~/.PI-HOST/settings.json", "Read ~/.pi-host/data/pi-mcp/tokens.json"],
        ...["Read ~/.pi/agent/models.json", "Read /proc/self/environ", "Read /proc/1/task/1/environ", "Read ~/.ſsh/id"],
      ],
      none: [
        ...[
          "Read .env.example",
          "Read example.env",
          "Read .env.local.sample",
          "Read .envrc.example",
          "Ls py/.env",
          "Read .git/config",
          "Ls ~/.pi-host",
        ],
        ...[
          "Read ~/.pi-host/skills/a/run.sh",
          "Read ~/.pi-host/prompts/a.md",
          "Read ~/.pi-host/AGENTS.md",
          "Read ~/.sshx",
        ],
        "Read ~/.pi-host/sessions/s/result-1.txt",
      ],
    },
  ));

test("files that run later are protected for editing, under every name", () =>
  check(
    {
      "project/.git/hooks": "->../tools/hooks",
      "project/tools/hooks/pre-push": "->../push.sh",
      "project/settings": "->.claude/settings.json",
      "project/.env": "",
    },
    { allow: ["Edit(./**)", "Edit(~/**)"] },
    {
      protected: [
        ...[
          "Write .git/hooks/x",
          "Write tools/hooks/x",
          "Write tools/push.sh",
          "Write settings",
          "Write x/.GIT/config",
        ],
        ...[
          "Write .pi/permissions.json",
          "Write .mcp.json",
          "Write .envrc",
          "Write .husky/x",
          "Write .vscode/tasks.json",
        ],
        ...["Write guard.ts", "Write ~/.PI-HOST/extensions/a.ts", "Write ~/.ssh/authorized_keys", "Edit .env"],
      ],
      allow: ["Write tools/a", "Write .gitignore", "Write .vscode/launch.json", "Write .env.local"],
    },
    { extensionCode: ["project/guard.ts"] },
  ));

test("a project below a folder with a protected or denied name is neither", () =>
  check({}, { deny: ["Read(worktrees)"] }, { none: ["Write a.ts", "Read a.ts"] }, { project: ".claude/worktrees/a" }));

test("only the user's own rule with a literal path lifts the protection", async () => {
  const rules = {
    allow: ["Read(.env)", "Read(~/.aws)", "Read(.env.*)", "Read(~)", "Read", "Edit(.)", "Edit(./.envrc)"],
  };
  const lifted = ["Read .env", "Read ~/.aws/config", "Write .envrc"];
  const kept = ["Read .env.local", "Read ~/.ssh/id", "Write .git/config", "Read ../.env"];
  await check({}, rules, { allow: lifted, protected: kept });
  await check({}, rules, { protected: [...lifted, ...kept] }, { call: { isUsers: false } });
});

test('"always" on an edit covers the project, and elsewhere or for a protected file that one file', async () => {
  const { examine } = createWorld({ "project/link": "->../target" });
  const offer = async (path) => (await examine("write", { path })).offer();
  expect(await offer("a.ts")).toEqual(["Edit(./**)"]);
  expect(await offer("~/.gitconfig")).toEqual(["Edit(~/.gitconfig)"]);
  expect(await offer("link")).toEqual(["Edit(~/target)"]);
  expect(await offer(".envrc")).toEqual(["Edit(./.envrc)"]);
  expect(await offer("/opt/[id]*")).toEqual(["Edit(//opt/\\[id\\]\\*)"]);
});

test("version 1 of permissions.json is read, and written back with other projects' rules", async () => {
  const { at } = createWorld({ "home/x": "" });
  const sample = new URL("../fixtures/permissions-v1.json", import.meta.url);
  copyFileSync(sample, at("home/permissions.json"));
  const [first, second] = [1, 2].map(() => new RememberedRules(at("home"), "/home/ada/shop"));
  const texts = () => first.read().flatMap(({ allow }) => allow);
  expect(texts()).toEqual(["Bash(git status *)", "Edit(./**)"]);
  await Promise.all([first.add(["a"]), second.add(["b"])]);
  expect(texts().slice(2).sort()).toEqual(["a", "b"]);
  await first.remove("a");
  await first.remove("b");
  expect(JSON.parse(readFileSync(first.path, "utf8"))).toEqual(JSON.parse(readFileSync(sample, "utf8")));
});
