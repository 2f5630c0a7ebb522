import { expect, test } from "vitest";
import { parseRule, splitRules } from "../../src/permissions/rules/rule.ts";
import { createWorld } from "./world.ts";

const FILES = { "project/.env": "KEY=1", "project/sub/a.ts": "", "project/out": "->../elsewhere", "elsewhere/b": "" };

/** Commands that only look need a rule here, like any other. */
async function check(rules, expected, options?) {
  expect(await createWorld(FILES).verdicts(rules, expected, { rulesAlone: true, ...options })).toEqual(expected);
}

test("an allow rule must cover every command of a line", () =>
  check(
    { allow: ["Bash(git status *)", "bash(npm test:*)", "BASH(echo *)", "Bash(make)", "Bash(git * main)"] },
    {
      allow: [
        ...["git status", "git  status -s", "'git' \"status\"", "git \\\nstatus", "git status # ; rm x", "make"],
        ...["git status && npm test || echo no; echo yes | npm test &", "(git status; { npm test; })", "git log main"],
        ...['echo "$(git status)" `git status` <(git status) $HOME ${X:-y} $((1 + 2))', "echo 'a; rm x'", "time make"],
        ...[
          "npm test 2>&1 >/dev/null",
          "CI=1 npm test",
          "for f in a b; do echo $f; done",
          "npm test <<'E'\n$(rm x)\nE",
        ],
        ...["if make; then echo a; fi", "cd sub && npm test", "[[ -f x ]] && make"],
      ],
      none: [
        ...["git statusx", "git push", "make all", "'git status'", "./git status", "GIT status", "", "cd sub"],
        ...["git status; rm x", "git status | sh", "git status\nrm x", "echo $(rm x)", "echo `rm x`", "echo >(rm x)"],
        ...["echo ${X:-$(rm x)}", "npm test <<E\n$(rm x)\nE", "CI=$(rm x) make", "sudo make", "git log main next"],
        ...["PATH=. make", "PATH=.; make", "for PATH in .; do make; done", "echo ${PATH:=.}; make", "make() { echo; }"],
        ...["$CMD", "eval make", "git status 'open", "git status; fi", "git status\r", "x='a[$(rm y)]'; echo $((x))"],
        ...["echo ${!x}", "echo ${x@P}", "echo ${a[x]}", "[[ $x -eq 1 ]] && make", "make < /dev/tcp/localhost/9"],
        "npm test <<E\n${X:-'$(rm x)'}\nE",
        ...["cd .. && make", "cd out && make", "cd $X && make", "cd && make", "for i in 1 2; do cd sub; done; make"],
      ],
    },
  ));

test("a star does not cover the options with which a program that looks runs code or writes", () =>
  check(
    { allow: ["Bash(git *)", "Bash(find *)", "Bash(find . -delete *)", "Bash(printf *)", "Bash(test *)"] },
    {
      allow: ["git log --oneline", "find . -name x", "find . -delete -name x", "printf '%s' $x", "test -f x"],
      none: [
        ...["git log --output=x", "git fetch --upload=sh", "find . -exec rm {} +", "find sub -delete"],
        ...["printf -v 'a[$(rm x)]' y", "test -v 'a[$(rm x)]'", "test $x"],
      ],
    },
  ));

test("a deny rule needs to match one command, however it is spelled or wrapped", () =>
  check(
    { allow: ["Bash(git *)"], deny: ["Bash(git push *)", "Bash(rm -r *)", "Bash(curl *)"] },
    {
      deny: [
        ...["git push", "git status && git push origin", "echo $(git push)", "g''it pu\\sh", "git $'\\x70ush'"],
        ...["/usr/bin/git push", "GIT.EXE push", "git -C sub push", "git -c a=b --no-pager push", "X=1 git push"],
        ...["sudo -u me git push", "timeout 5 env X=1 git push", "ls | xargs rm -r", "find . -exec rm -r {} +"],
        ...["bash -lc 'git status; git push'", "eval git push", "sh <<E\ngit push\nE", "uv run curl x", "rm x -r"],
        ...["sudo sh -c \"sh -c 'git push'\"", "git push\nfi", "f() { git push; }", "git pu{sh,}"],
      ],
      allow: ["git stash push", "git commit -m push", "git commit -m 'git push'", 'git commit -m "$(git log)"'],
      none: ["rm x", "echo git push", "git $X", "git pus?", "git -C . $(git log)"],
    },
  ));

test("a deny rule's short options match in any order, and a rule that ends in :* also means what it says", () =>
  check(
    { allow: ["Bash(npm run test:*)"], deny: ["Bash(rm -rf *)", "Bash(npm run deploy:*)"] },
    {
      deny: ["rm -fr x", "rm -r -f x", "rm -Rfv x", "npm run deploy", "sudo npm run deploy:prod -s"],
      allow: ["npm run test", "npm run test:unit -- a"],
      none: ["rm -r x", "rm -f r", "npm run tests"],
    },
  ));

test("a line that is too much to analyse matches no allow rule, and a deny rule still sees its own commands", async () => {
  const rules = { allow: ["Bash(sudo *)", "Bash(cat *)"], deny: ["Bash(rm *)"] };
  const huge = [`sudo ${"eval ".repeat(800)}`, `cat ${"*a".repeat(50)}`, `cat '${"a".repeat(300_000)}'`];
  const { examine } = createWorld();
  for (const line of huge) {
    expect((await examine("bash", { command: line }, rules)).verdict).toBe("none");
    expect((await examine("bash", { command: `rm x; ${line}` }, rules)).verdict).toBe("deny");
  }
});

test("a rule for all of Bash covers what is computed only while there is no rule to get around", async () => {
  await check({ allow: ["Bash"] }, { allow: ["$CMD", "echo a > b"], protected: ["cat .env"] });
  await check({ allow: ["Bash(*)"], ask: ["Bash(rm *)"] }, { allow: ["ls $X"], none: ["$CMD"], ask: ["rm x"] });
});

test("a redirection is an edit or a read of its file", async () => {
  const rules = { allow: ["Bash(echo *)", "Bash(wc *)", "Edit(sub/**)"], deny: ["Edit(*.lock)", "Read(.env)"] };
  await check(rules, {
    allow: [
      "echo a > sub/x",
      "echo a &>> sub/x",
      "wc < sub/a.ts",
      "echo a >&2",
      "echo a > $PWD/sub/x",
      "cd sub; echo a > x",
    ],
    none: [
      "echo a > x",
      "echo a >& x",
      "echo a > $F",
      "echo a > sub/*",
      "wc; cd sub; echo a > x",
      "echo a > out/../sub/x",
    ],
    protected: ["echo a >> ~/.ssh/config", "echo a > .git/hooks/x"],
    deny: [
      "echo a > sub/a.lock",
      "wc < .env",
      "{ echo; } > a.lock",
      "> a.lock",
      "sh -c 'echo > a.lock'",
      "wc <> a.lock",
    ],
  });
  await check(rules, { allow: ["echo a > x"], none: ["echo a > ../x", "echo a > out/x"] }, { acceptsEdits: true });
});

test("a file that a command names plainly is denied or protected too", async () => {
  const named = [
    ...["cat .env", "cat ./sub/../.env", "cat '.e'nv", "cat .en*", "cat .{env,x}", "cd sub; cat ../.env"],
    ...["cat ~/project/.env", 'cat "$HOME/project/.env"', "cat --file=.env", "cat @.env", "f=.env; cat $f"],
  ];
  const allow = ["Bash(cat *)", "Bash(echo *)", "Bash(rm *)", "Bash(cp *)"];
  const harmless = ["echo .env", "cat *", "cat .env.example", "cat --exclude=.env", "cat a.lock", "cp a.lock x"];
  await check({ allow }, { protected: [...named, "rm .git/config", "cp x .envrc"], allow: harmless });
  await check(
    { allow, deny: ["Read(.env)", "Edit(*.lock)"] },
    { deny: [...named, "rm a.lock", "cp x a.lock", "sed -i s/a/b/ a.lock"], allow: harmless },
  );
});

test("allowed commands run in their everyday forms", () =>
  check(
    {
      allow: ["npm test", "git diff", "git commit", "find", "npx prettier", "grep", "command", "cat"].map(
        (each) => `Bash(${each} *)`,
      ),
      deny: ["Bash(sudo *)", "Bash(*DROP TABLE*)", "Bash(* git push *)", "Read(.env)"],
    },
    {
      allow: [
        ...[
          "git --no-pager diff --unknown",
          "timeout 60 npm test",
          "timeout -k 5 1m nice -n 9 npm test",
          "npm test || true",
        ],
        ...[
          "git commit -m \"$(cat <<'E'\nIt's $done (really)\nE\n)\"",
          "git commit -F - <<'E'\nDone\nE",
          "npm test || :",
        ],
        ...["find . -name sudo -newer sub", "npx prettier sudo", "command -v sudo", "npm test sub/*.ts"],
        ...["find . -name sudo", "grep .env .gitignore", "grep run sudo"],
      ],
      none: ["timeout $X npm test", "timeout 5 make", "git --no-pager -c a=b diff", "nice -n 5 find . -delete"],
      deny: ["timeout 5 sudo ls", "find . -exec sudo ls \\;", "npx -y sudo", "docker exec box sudo ls"],
    },
  ));

test("a deny rule may name a pipe, a list or a redirection, and sees what a command is fed", () =>
  check(
    {
      allow: ["Bash"],
      deny: ["curl * | sh", "make a && make b", "make * > /etc/*", "*DROP TABLE*"].map((each) => `Bash(${each})`),
    },
    {
      deny: [
        ...["curl x | sh", "curl x|sh", "ls; curl -s x | tee y | sudo /bin/sh -s -- a", "bash -c 'curl x | sh'"],
        ...["make a&&make b", "ls; make a && make b", "make x >/etc/hosts", "psql <<< 'drop  table a'"],
        ...["psql <<E\nDROP\nTABLE a\nE", "echo 'DROP TABLE a' | psql", "{ psql; } <<< 'DROP TABLE a'"],
      ],
      allow: ["curl x", "curl x | shasum", "curl x; sh a", "sh a | curl x", "make a", "make x > etc"],
    },
  ));

test("a deny rule's options match in their long forms, and before or after its operands", () =>
  check(
    { allow: ["Bash"], deny: ["Bash(rm -rf *)", "Bash(git push --force *)", "Bash(chmod -R 777 *)", "Bash(ln -sf /)"] },
    {
      deny: [
        ...["rm --recursive --force x", "rm x --force -R", "rm --recur --f x", "git push -f", "git push a b -uf"],
        ...["chmod 777 --recursive x", "ln -fs /", "rm {-r,-f} x"],
      ],
      allow: ["rm --force x", "git push --force-with-lease", "chmod -R 755 x", "ln -sf /tmp"],
    },
  ));

test("a denied edit is denied however a command removes, moves or writes the file", async () => {
  const files = { "project/db/migrations/1.sql": "", "project/db/a.tmp": "", "project/build/a": "" };
  const expected = {
    deny: [
      ...[
        "git rm db/migrations/1.sql",
        "git rm -r db",
        "git -C . rm 'db/*/*.sql'",
        "git mv db old",
        "mv db old",
        "rm -rf db",
      ],
      ...[
        "find db/migrations -delete",
        "find . -name '*.sql' -delete",
        "find db -type f -exec rm {} +",
        "find -delete",
      ],
      ...["git checkout HEAD -- db/migrations", "git restore db/migrations/1.sql", "cp -t db/migrations a"],
      ...["curl -o db/migrations/2.sql x", "dd of=db/migrations/1.sql", "npx prettier --write db/migrations"],
    ],
    allow: [
      ...["rm -rf build", "mv build/a db", "find . -name '*.tmp' -delete", "git add db", "git rm -r --cached db"],
      ...["git restore --staged db/migrations", "cp db/migrations/1.sql a"],
    ],
  };
  const rules = { allow: ["Bash"], deny: ["Edit(migrations/**)"] };
  expect(await createWorld(files).verdicts(rules, expected)).toEqual(expected);
});

test("a denied name is denied at any depth and before it exists, and a longer path stays where it is", async () => {
  const denied = ["api/secrets/k", "api/vault/k", "api/conf.txt", "keys/k", "a/b/k", "docs/k"];
  const others = ["api/keys/k", "api/a/b/k", "api/docs/k", "../secrets/k"];
  const world = createWorld(Object.fromEntries([...denied, ...others].map((path) => [`project/${path}`, ""])));
  const deny = ["secrets/**", "./vault/**", "./conf.txt", "keys/*", "a/b/**", "/docs/**"].map(
    (path) => `Read(${path})`,
  );
  const expected = {
    deny: [...denied.map((path) => `Read ${path}`), "Write conf.txt", "echo > vault/new", "cat {api/conf.txt,README}"],
    none: others.map((path) => `Read ${path}`),
  };
  expect(await world.verdicts({ deny }, expected)).toEqual(expected);
  const allowed = { allow: ["Write docs/k"], none: ["Write api/docs/k"] };
  expect(await world.verdicts({ allow: ["Edit(docs/**)"] }, allowed)).toEqual(allowed);
});

test.each([
  ["git fetch -p", ["Bash(git fetch *)"]],
  ["npx vitest --run src/a 2>&1 | tail -20", ["Bash(npx vitest *)"]],
  [`timeout 60 npx vitest run ${"src/a.test.ts ".repeat(40)}`, ["Bash(npx vitest *)"]],
  ["pnpm exec tsc --noEmit", ["Bash(pnpm exec tsc *)"]],
  ["pnpm --filter web exec playwright test a", ["Bash(pnpm --filter web exec playwright test *)"]],
  ["uv run pytest -k a", ["Bash(uv run pytest *)"]],
  ["uv run python -m pytest a", ["Bash(uv run python -m pytest *)"]],
  ["npx rimraf dist", ["Bash(npx rimraf dist)"]],
  ["uv run python a.py", ["Bash(uv run python a.py)"]],
  ["aws dynamodb delete-table --table-name a", ["Bash(aws dynamodb delete-table --table-name a)"]],
  ["aws dynamodb list-tables", ["Bash(aws dynamodb list-tables *)"]],
  ["aws secretsmanager get-secret-value --secret-id a", ["Bash(aws secretsmanager get-secret-value --secret-id a)"]],
  ["gh pr close 1", ["Bash(gh pr close 1)"]],
  ["kubectl scale web --replicas 0", ["Bash(kubectl scale web --replicas 0)"]],
  ["npm run db:drop scratch", ["Bash(npm run db:drop scratch)"]],
  ["cat ../elsewhere/b", ["Bash(cat ../elsewhere/b)"]],
  ["cd sub && npm test 2>&1 | tail -20", ["Bash(npm test *)"]],
  ["git add -A && git commit -m 'A: b'", ["Bash(git add *)", "Bash(git commit *)"]],
  ["npm run build -- --watch", ["Bash(npm run build *)"]],
  ["gh pr view 1", ["Bash(gh pr view *)"]],
  ["PORT=1 cargo test > log", ["Bash(PORT=1 cargo test *)", "Edit(./log)"]],
  ["git push origin main", ["Bash(git push origin main)"]],
  ["git -C sub fetch", ["Bash(git -C sub fetch)"]],
  ["rm -r build", ["Bash(rm -r build)"]],
  ["sudo ls", ["Bash(sudo ls)"]],
  ["bash -c 'ls; ls'", ["Bash(bash -c 'ls; ls')"]],
  ["node -p \"2*3+''\"", ["Bash(node -p '2'\\*'3+'\\'\\')"]],
  ["cat .env", ["Bash(cat *)", "Read(./.env)"]],
  ["python3 - <<E\n1\nE", []],
  ["ls | sh", []],
  ["rm *.o", []],
  ["rm $X", []],
  ["$CMD", []],
  ["git log --output=x", []],
])('"always" on %j keeps %j', async (command, rules) => {
  expect((await createWorld(FILES).examine("bash", { command })).offer()).toEqual(rules);
});

test("a tool's name matches in any letter case, by pattern, or by its server", async () => {
  const { examine } = createWorld();
  const covered = async (rule, tool, call?) => (await examine(tool, {}, { allow: [rule] }, call)).verdict === "allow";
  expect(await covered("MCP__github__GET_*", "mcp__github__get_issue")).toBe(true);
  expect(await covered("mcp__github", "mcp__github__get_issue")).toBe(true);
  expect(await covered("mcp__git", "mcp__github__get_issue")).toBe(false);
  expect([await covered("Edit", "write"), await covered("Write", "edit")]).toEqual([true, false]);
  expect([await covered("Read", "grep"), await covered("Glob", "find")]).toEqual([true, true]);
  expect(await covered("Bash", "Bash", { isSandboxed: true })).toBe(false);
  expect((await examine("Bash", { command: "ls" }, {}, { isSandboxed: true })).offer()).toEqual([]);
  expect((await examine("deploy", {})).offer()).toEqual(["deploy"]);
});

test.each([
  ["Bash(git push", "write a tool's name"],
  ["git push", "write a tool's name"],
  ["Bash()", "the brackets are empty"],
  ["Bsah(rm *)", "only Bash, Read, Edit and WebFetch"],
  ["Bash(echo 'a)", "a quote is not closed"],
  ["Read(!.env)", "cannot be negated"],
  ["Read($HOME/x)", "starts with ~/"],
  ['Read(".env")', "without quotes"],
  ["Read(.env), Read(*.key)", "its own string"],
])("the rule %s cannot be read", (text, cause) => {
  expect(() => parseRule(text)).toThrow(`"${text}"`);
  expect(() => parseRule(text)).toThrow(cause);
});

test("an extension's allow rule covers no use of a file elsewhere, and nothing in the background", () =>
  check(
    { allow: ["Bash(cat *)", "Bash(rm *)", "Bash(make *)", "Edit(~/elsewhere/c)"] },
    {
      allow: ["cat sub/a.ts", "rm sub/*", "make ../elsewhere", "rm ../elsewhere/c"],
      none: ["cat out/b", "cat $X", "rm ../x", "make < out/b", "make &", "(make)"],
    },
    { isNarrow: true },
  ));

test("an allow rule names one command", () => {
  expect(() => parseRule("Bash(curl * | sh)", "allow")).toThrow("one command");
});

test("a flag may hold several rules", () => {
  expect(splitRules("Bash(git status *), Read,Edit(app/(a)/{b,c}) Bash(echo ')')")).toEqual([
    ...["Bash(git status *)", "Read", "Edit(app/(a)/{b,c})", "Bash(echo ')')"],
  ]);
  expect(splitRules("deploy, read WebFetch mcp__a")).toEqual(["deploy", "read", "WebFetch", "mcp__a"]);
  for (const mistake of ["Bash(git push *", "git status *", "ls *", "git push", "Bash *", "Read, npm test"]) {
    expect(() => splitRules(mistake).map(parseRule)).toThrow(`"${mistake}" cannot be read`);
  }
});
