import { readdirSync } from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { choose } from "../support/index.ts";
import { GIT_START, needSandbox, startConfined } from "./support.ts";

beforeEach(needSandbox);

test("a script reads no protected or denied file, no other process and no secret variable", async () => {
  const secrets = [".env", "app/[id]/.env.local", "../user/.ssh/id_work", "../user/.bash_history", "vault/a.txt"];
  const more = ["../home/auth.json", "../home/data/other/token", "../notes/plan.txt", ".claude/settings.local.json"];
  const { script, scratch, session, questions, agent } = await startConfined({
    files: {
      ...Object.fromEntries([...secrets, ...more].map((path) => [path, '{ "hunter2": {} }\n'])),
      "../home/auth.json": '{ "version": 1, "providers": { "hunter2": { "type": "api_key", "key": "hunter2" } } }',
      "tls.pem": "-----BEGIN PRIVATE KEY-----\nhunter2\n",
      "cert.pem": "certificate\n",
      ".env.example": "example\n",
      ".env.test": "lifted\n",
      ".npmrc": "save-exact=true\n",
      "../user/.npmrc": "//registry.example/:_authToken=hunter2\n",
    },
    prepare: "ln -s .env link",
    settings: {
      permissions: { deny: ["Read(vault/**)"], ask: ["Read(../notes/*.txt)"], allow: ["Read(./.env.test)"] },
    },
    env: { DEPLOY_TOKEN: "hunter2", DATABASE: "postgres://ada:hunter2@db/app", COLOUR: "blue" },
  });
  const paths = [...secrets, ...more, "tls.pem", "link", "../user/.npmrc"].map((path) => `'${path}'`).join(" ");
  // In capitals, which the masking of secret values would not catch.
  const output = await script(`{ cat ${paths} cert.pem .env.example .env.test .npmrc; env
    ln .env hard; mv app moved; chmod 700 vault; cat hard moved/*/.env.local vault/* /proc/*/environ; } | tr a-z A-Z
    [ -e /proc/${agent.pid}/environ ] && echo sees the agent`);
  expect(output).not.toMatch(/hunter2|sees the agent/i);
  expect(output).toContain("CERTIFICATE\nEXAMPLE\nLIFTED\nSAVE-EXACT=TRUE\n");
  expect(output).toContain("COLOUR=BLUE");
  expect(output).toContain(`[The sandbox stopped the use of ${scratch.path(".env")}, which is protected`);
  expect(output).toMatch(/user\/\.ssh, which.*unconfined: true/);
  expect(session.notices.join()).toMatch(/The sandbox stopped the use of.*\.env.*\/confine/);
  expect(questions()).toEqual([]);

  scratch.write("app/late/.env", "hunter2\n");
  expect(await script("cat app/late/.env")).toMatch(/^cat: app\/late\/.env: Permission denied/);
});

test("a script writes only to the project, less what is guarded, and to folders of its own", async () => {
  const kept = [".env", ".claude/settings.json", "yarn.lock", "tools/hooks/pre-push", "../user/.bashrc", "../outside"];
  const { script, scratch, outside, call, agent } = await startConfined({
    files: { ...Object.fromEntries(kept.map((path) => [path, "{}\n"])), ".gitignore": ".env\n" },
    prepare: `${GIT_START} && git config core.hooksPath tools/hooks && git init -q inner && mkdir -p ../user/.npm/_logs`,
    settings: { permissions: { deny: ["Edit(*.lock)"] } },
  });
  const config = scratch.read(".git/config");
  const made = [
    ".git/hooks/pre-commit",
    "inner/.git/hooks/pre-commit",
    ".claude/new",
    "../new",
    "../user/.npm/_logs/new",
  ];
  const output = await script(`for path in ${[...made, ...kept].join(" ")} .git/config; do
      echo changed >> $path; rm -f $path; done
    mv .git moved; mv .git/hooks .git/old; git remote add origin /nowhere
    echo a > a.txt; echo own > $TMPDIR/note; mkdir -p $npm_config_cache && echo cached > $npm_config_cache/note`);
  expect(kept.map((path) => scratch.read(path))).toEqual(kept.map(() => "{}\n"));
  expect([...made, "moved", ".git/old"].filter((path) => scratch.exists(path))).toEqual([]);
  expect(scratch.read(".git/config")).toBe(config);
  expect(output).toMatch(
    /The sandbox stopped the use of \S+\.git\/hooks, which.*a write outside the project.*\.\.\/new/,
  );
  expect(outside("git status --short")).toBe("?? a.txt\n?? inner/\n");
  expect(await script("cat $TMPDIR/note $npm_config_cache/note")).toBe("own\ncached\n");

  scratch.write("../second/keep", "");
  const second = await agent.newSession({ cwd: scratch.path("../second") });
  const line = `sh -c 'touch here ../project/there; ls -A "$TMPDIR"'`;
  expect(await call("bash", { command: line }, second)).toMatch(
    /^touch: [^\n]*there[^\n]*Read-only file system\n\s*\[The/,
  );
  expect(readdirSync(scratch.path("../second"))).toEqual(["here", "keep"]);
});

test("a protected file that a command makes stays only if the user says so", async () => {
  const { script, scratch, agent, questions } = await startConfined({ files: { "a.json": "{}" } });
  await script(`${GIT_START}; git clone -q . copy; cp a.json .env.new`);
  expect(questions()).toEqual([]);

  agent.handle("session/request_permission", choose("reject_once"));
  const output = await script(
    "mkdir -p .pi/extensions; echo x > .pi/extensions/x.js; ln -s a.json .mcp.json; echo .. > .git/commondir",
  );
  const [, folder] = /may not make \.mcp\.json, \.pi, \.git\/commondir\. That was moved to (\S+)\./.exec(output) ?? [
    output,
  ];
  expect(folder, output).toBeDefined();
  expect([".pi", ".mcp.json", ".git/commondir", "a.json"].filter((path) => scratch.exists(path))).toEqual(["a.json"]);
  expect(scratch.read(`${folder}${scratch.path(".pi/extensions/x.js")}`)).toBe("x\n");

  agent.handle("session/request_permission", choose("allow_once"));
  await script("mkdir .husky");
  await script("true");
  expect(scratch.exists(".husky")).toBe(true);
  expect(questions()).toHaveLength(2);
});

test("a protected file that the user let write make is not taken for a job's, until the job changes it", async () => {
  const { bash, call, scratch, questions } = await startConfined();
  const job = scratch.write("../job.sh", "until [ -e go ]; do sleep 0.05; done; echo more >> .husky/pre-push");
  await bash(`sh ${job}`, { background: true });
  await call("write", { path: ".husky/pre-push", content: "true\n" });
  expect(questions()).toEqual(["Write .husky/pre-push"]);
  await bash("touch go; until grep -q more .hus*/*; do sleep 0.05; done");
  expect(questions().at(-1)).toContain("Keep .husky");
});

test("a file that speaks of errors is not taken for something that the sandbox stopped", async () => {
  const { bash, session } = await startConfined({ files: { "notes.md": "EROFS: read-only file system\n" } });
  expect([await bash("cat notes.md"), session.notices]).toEqual(["EROFS: read-only file system\n", []]);
});

test("git add -A and a commit leave hidden files as they are, tracked or not", async () => {
  const { bash, outside, scratch, questions } = await startConfined({
    files: { ".env.test": "tracked\n", "vault/a.txt": "denied\n", "../user/.config/git/ignore": "*.mine\n" },
    prepare: `${GIT_START} && echo untracked > .env && touch a.mine`,
    settings: { permissions: { deny: ["Read(vault/**)"] } },
  });
  const before = readdirSync(scratch.project);
  expect(await bash("echo b > b.txt && git add -A && git commit -qm Second && echo committed")).toContain("committed");
  expect(outside("git show --format=%s --name-status")).toBe("Second\n\nA\tb.txt\n");
  expect(outside("git status --short; git ls-files -v")).toBe("?? .env\nH .env.test\nH b.txt\nH vault/a.txt\n");
  expect(readdirSync(scratch.project)).toEqual([...before, "b.txt"].sort());
  expect(questions()).toEqual([]);
});

test("in a worktree a commit works, and the main checkout and the ways to Git's configuration are safe", async () => {
  const { script, outside, scratch } = await startConfined({
    files: { "sub/a.txt": "a\n" },
    prepare: `${GIT_START} && echo hunter2 > .env && git worktree add -q ../tree`,
    cwd: "../tree",
  });
  const data = "../project/.git";
  const kept = [
    ".git",
    `${data}/config`,
    `${data}/worktrees/tree/commondir`,
    `${data}/hooks/pre-commit`,
    "../project/b",
  ];
  const output = await script(`echo b > b.txt && git add -A && git commit -qm Second; cat ../project/.env
    for path in ${kept.join(" ")}; do echo >> $path && echo wrote $path; done`);
  expect(outside("git log -1 --format=%s tree")).toBe("Second\n");
  expect(output).not.toMatch(/wrote|hunter2/);
  expect(scratch.exists("b")).toBe(false);
});

test("a subagent is confined to its worktree, and can commit there", async () => {
  const { model, session, outside, scratch, questions } = await startConfined({
    files: { ".husky/pre-push": "", "../home/agents/apart.md": "---\ndescription: Apart\nisolation: worktree\n---\n" },
    prepare: GIT_START,
  });
  const path = scratch.write("../child.sh", "touch b .husky/new ../../../b; git add -A; git commit -qm Child");
  model.reply(
    { calls: [{ name: "task", args: { agent: "apart", description: "Work", prompt: "Work." } }] },
    { calls: [{ name: "bash", args: { command: `sh ${path}` } }] },
    "Worked.",
    "Done.",
  );
  await session.prompt("Start.");
  expect(model.requests[2].toolResults[0]).toContain("The sandbox stopped");
  expect(outside("git log --all ^main --format=%s --name-status")).toBe("Child\n\nA\tb\n");
  expect([scratch.exists("b"), questions()]).toEqual([false, []]);
});

test("a command can read the whole of a long result", async () => {
  const { bash } = await startConfined();
  const [path] = /\/\S+result-\w+\.txt/.exec(await bash("seq 1 100000"));
  expect(await bash(`grep -x 50000 ${path}`)).toBe("50000\n");
});
