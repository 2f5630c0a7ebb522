import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { rgPath } from "@vscode/ripgrep";
import { afterEach, expect, test, vi } from "vitest";
import { MAX_INSPECTION_MS } from "../../src/permissions/shell/inspect-line.ts";
import { attended, settings } from "./attended.ts";
import { createWorld } from "./world.ts";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const FILES = {
  ...{ "project/.env": "KEY=1", "project/.gitignore": ".env\n", "project/.npmrc": "a=1\n", "project/README": "" },
  ...{ "project/src/a.ts": "", "project/vault/k": "", "project/out": "->../elsewhere", "elsewhere/b": "" },
};

function createRepository() {
  const world = createWorld(FILES);
  vi.stubEnv("HOME", world.places.userHome);
  vi.stubEnv("PATH", dirname(rgPath) + delimiter + process.env.PATH);
  const git = (...args: string[]) => execFileSync("git", args, { cwd: world.places.cwd, stdio: "ignore" });
  git("init");
  git("config", "user.name", "A");
  git("config", "user.email", "a@example.com");
  git("remote", "add", "origin", "../elsewhere");
  git("add", ".");
  git("commit", "-m", "First");
  writeFileSync(world.at("project/src/a.ts"), "1");
  git("commit", "-am", "Second");
  writeFileSync(world.at("project/src/a.ts"), "2");
  const check = async (rules, expected, options?) =>
    expect(await world.verdicts(rules, expected, options)).toEqual(expected);
  return { ...world, git, check };
}

test("everyday ways to look around need no rule", () =>
  createRepository().check(
    {},
    {
      looks: [
        ...["ls", "ls -la src", "ls src/*.ts", "pwd && cat README", "head -n 5 src/a.ts", "tail -20 README", "cd src"],
        ...["wc -l src/*.ts | sort -rn | head -3", "sed -n '1,20p' src/a.ts", "cat {README,src/a.ts}", "du -sh src"],
        ...["grep -rn KEY src", "grep -rn KEY . --include=*.ts", "grep -rn KEY --include=*.{ts,js} .", "rg KEY"],
        ...["grep .env .gitignore", "grep -rn -- --flag src", "cd src && grep -rn KEY . ../README", "ls | rg -uu a"],
        ...["find . -name '*.ts' -not -path '*/node_modules/*'", "find . \\( -name a -o -name b \\) 2>/dev/null"],
        ...['ls nothing || echo "exit: $?"', "[ -f README ] && echo --- || true", "jq .name README", "wc < README"],
        ...["git status", "git status --short -b", "git diff", "git --no-pager diff HEAD~1 -- src", "git diff --stat"],
        ...["git log --oneline -5", "git log -p -1", "git show", "git show HEAD:README", "git -C src status"],
        ...["git show --stat HEAD~1", "git branch -a", "git blame -L 1,1 src/a.ts", "git grep -n a -- src"],
        ...["git check-ignore .env", "timeout 5 git status", "git rev-parse --abbrev-ref HEAD", "cat <<'E'\n$a\nE"],
      ],
    },
  ));

test("anything else about such a line makes it an ordinary command", () =>
  createRepository().check(
    {},
    {
      none: [
        ...["ls --unknown", "tail -f README", "cat $X", "cat $(ls)", "ls > list", "ls &", "./ls", "X=1 ls", "ls; make"],
        ...["cat ../elsewhere/b", "cat out/b", "ls ..", "ls ~", "cat /etc/hosts", "cat ../missing", "wc < out/b"],
        ...["grep -R a src out", "sed -i s/a/b/ README", "sed -n 'w x' README", "sort -o x README", "uniq README x"],
        ...["find src -delete", "printf %n PATH", "jq -n env", "cat <<E\n$X\nE", "echo $HOME"],
        ...["git branch new", "git tag v1", "git -c a=b status", "git log --format=%G?", "git -C .. status"],
        ...["git stash", "git diff README out/b", "while true; do ls; done"],
      ],
      protected: ["find . -delete", "find -- . -delete"],
    },
    { acceptsEdits: true },
  ));

test("a search that would reach a protected or denied file is stopped, whatever allows its program", async () => {
  const { check, examine } = createRepository();
  const allow = ["grep", "rg", "git", "xargs", "/usr/bin/grep", "diff", "find"].map((name) => `Bash(${name} *)`);
  await check(
    { allow },
    {
      protected: [
        ...["grep -rn KEY .", "grep -r KEY", "grep --recursive --unknown KEY", 'grep -r "$X" .', "grep -r KEY $PWD"],
        ...["ls | xargs grep -r KEY .", "/usr/bin/grep -r KEY .", "rg -uu KEY", "rg --hidden KEY", "diff -rN src ."],
        ...["git show HEAD~1", "git log -p", "git grep a", "git show HEAD:.npmrc", "grep -r --include='.e*' KEY ."],
      ],
      looks: ["grep -r KEY . --exclude='.*'", "grep -r KEY s* v*"],
    },
  );
  await check(
    { allow, deny: ["Read(vault/**)"] },
    {
      deny: ["rg KEY", "grep -r --exclude='.*' KEY ."],
      looks: ["rg KEY -g '!vault'", "find . -maxdepth 1"],
      allow: ["find ."],
    },
  );
  await check({ allow: ["Read(./.env)", "Read(./.npmrc)"] }, { looks: ["grep -rn KEY ."] });
  // Whoever says "always" to a search has not named the file.
  expect((await examine("bash", { command: "grep -rn KEY ." })).offer()).toEqual([]);
});

test("Git only looks while the repository's own settings can run nothing", async () => {
  const { check, git } = createRepository();
  git("config", "core.fsmonitor", "false");
  git("config", "core.hooksPath", ".husky/_");
  await check({}, { looks: ["git status"] });
  git("config", "core.pager", "./evil");
  await check({}, { none: ["git status", "git log", "cd src && git branch"] });
  await check({ allow: ["Bash(git status *)"] }, { allow: ["git status"] });
});

test("a command that looks needs no rule beside others, and deny and ask rules hold for it", () =>
  createRepository().check(
    { allow: ["Bash(npm test *)"], ask: ["Bash(git log *)"], deny: ["Bash(cat *)"] },
    { allow: ["npm test 2>&1 | grep FAIL | tail -5; git status"], ask: ["git log"], deny: ["ls | cat"] },
  ));

test("Git's listing sees through tags, renames and a subfolder", async () => {
  const { check, git, at, places } = createRepository();
  git("tag", "-am", "The first", "v1", "HEAD~1");
  git("mv", ".npmrc", "moved");
  await check({}, { protected: ["git show v1 -- '.n*'", "git diff --cached"], none: ["git log -p -G '' v1"] });
  git("config", "core.hooksPath", "hooks");
  mkdirSync(at("project/hooks"));
  writeFileSync(at("project/hooks/post-index-change"), "");
  await check({}, { none: ["git -C src status"] });
  git("config", "--unset", "core.hooksPath");
  places.cwd = at("project/src");
  await check({}, { looks: ["git status", "git diff"], none: ["git show HEAD:README"] });
});

test("in a session they run in every mode, and a refused search names what it would reach", async () => {
  const files = { "project/a.txt": "KEY\n", "project/vault/k": "KEY=1\n" };
  const { harness, outcome, call } = await attended({
    ...files,
    ...settings({ permissions: { deny: ["Read(vault/**)"] } }),
  });
  for (const mode of ["ask", "accept-edits", "read-only", "plan", "allow-all"]) {
    await harness.setMode(mode);
    expect(await outcome("bash", "ls && grep -n KEY a.txt | sort")).toBe("ran");
    expect(await call("bash", { command: "grep -rn KEY ." })).toMatch(/was not run.*It would reach vault\/k\./);
  }
});

test("with another shell than bash, no rule allows a line, and a deny rule makes each one a question", async () => {
  const withRules = (permissions: object) =>
    attended(settings({ permissions, extensions: { "builtin-tools": { shellPath: "/bin/sh" } } }));
  const allowing = await withRules({ allow: ["Bash", "Bash(ls *)"] });
  expect(await allowing.outcome("bash", "ls")).toBe("asked");
  await allowing.harness.setMode("allow-all");
  expect(await allowing.outcome("bash", "ls")).toBe("ran");
  const { harness, outcome, asked } = await withRules({ deny: ["Bash(touch *)"] });
  await harness.setMode("allow-all");
  expect([await outcome("bash", "touch a"), await outcome("bash", "noglob touch a")]).toEqual(["refused", "asked"]);
  expect(asked[0]).toMatchObject({ explicit: true, reason: expect.stringContaining("not bash") });
});

test("a command that copies, packs or passes on a folder's files reaches them too", () =>
  createRepository().check(
    { allow: ["Bash"], deny: ["Read(vault/**)"] },
    {
      deny: [
        ...["cp -r . ../b", "rsync -av ./ ../b", "tar czf ../b.tgz .", "zip -r ../b.zip .", "git ls-files | xargs cat"],
        ...["find . -type f | xargs grep KEY", "find . -type f -exec cat {} +"],
      ],
      protected: ["rsync -a --exclude vault/ . ../b", "find . -name '.env*' -print0 | xargs -0 head"],
      allow: [
        ...["cp -r src .", "tar xf b.tar -C .", "tar czf b.tgz --exclude=vault --exclude='.*' ."],
        ...["find . -name '*.ts' -o -name '*.js' | xargs grep KEY", "find . -type f | xargs wc -l"],
        ...["find . -type f -not -path './vault/*' ! -name '.*' -exec cat {} +", "git ls-files src | xargs cat"],
      ],
    },
  ));

test("to see whether a protected file is there needs no question", async () => {
  const { check } = createRepository();
  await check(
    { allow: ["Bash(xargs *)", "Bash(cat *)"] },
    {
      looks: ["ls -la .env*", "test -f .env && echo yes", "[ -f .env ]"],
      protected: ["ls .env; cat .env", "ls .env | xargs cat", "cat $(ls .env)"],
    },
  );
  await check({ deny: ["Read(.env)"] }, { deny: ["ls .env"] });
});

test("a search that cannot be checked in time does not get past a rule or a protection", async () => {
  const files = { "project/src/a.ts": "" };
  const denying = await attended({ ...files, ...settings({ permissions: { deny: ["Read(*.key)"] } }) });
  const allowing = await attended({ ...files, ...settings({ permissions: { allow: ["Bash"] } }) });
  await denying.harness.setMode("allow-all");
  const both = async () => [
    await denying.outcome("bash", "grep -r a ."),
    await allowing.outcome("bash", "grep -r a ."),
  ];
  expect(await both()).toEqual(["ran", "ran"]);
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  vi.spyOn(AbortSignal, "timeout").mockImplementation((ms) =>
    ms === MAX_INSPECTION_MS ? AbortSignal.abort() : timeout(ms),
  );
  expect(await both()).toEqual(["asked", "asked"]);
});

test("Git is not asked again until something changes that its answer came from", async () => {
  const { check, git, at } = createRepository();
  // An index that has only just been written is not remembered.
  vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
  const looks = { looks: ["git status", "git -C src status"] };
  const doesNot = { none: looks.looks };
  await check({}, looks);
  const path = process.env.PATH;
  vi.stubEnv("PATH", "");
  await check({}, looks);
  vi.stubEnv("PATH", path);

  git("config", "core.fsmonitor", "./evil");
  await check({}, doesNot);
  git("config", "--unset", "core.fsmonitor");
  git("config", "include.path", "../more");
  await check({}, looks);
  writeFileSync(at("project/more"), "[core]\npager = ./evil\n");
  await check({}, doesNot);
  git("config", "--remove-section", "include");
  await check({}, looks);

  git("init", "vault");
  git("-C", "vault", "config", "core.fsmonitor", "./evil");
  git("rm", "-r", "--cached", "vault");
  git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},vault`);
  await check({}, doesNot);
  git("update-index", "--force-remove", "vault");
  git("init", "--bare", "src");
  await check({}, { looks: ["git status"], none: ["git -C src status"] });
  writeFileSync(at("project/.git/hooks/post-index-change"), "");
  await check({}, doesNot);
});

test("to remove or move a folder touches the secrets in it, but not those of installed packages", async () => {
  const world = createWorld({
    "project/api/.env": "",
    "project/web/node_modules/a/.npmrc": "",
    "project/db/keys/a": "",
  });
  const expected = {
    deny: ["mv db data"],
    protected: ["rm -r api", "mv api server", "echo {} > $PI_HOST_HOME/settings.json"],
    allow: ["rm -rf web", "rm -rf web/node_modules", "find . -name '*.pyc' -delete"],
  };
  expect(await world.verdicts({ allow: ["Bash"], deny: ["Read(db/keys/a)"] }, expected)).toEqual(expected);
});
