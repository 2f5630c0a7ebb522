// Permission rules in Claude Code's settings, and the calls that are tried under each set of them.

export interface RuleCase {
  permissions: { allow?: string[]; ask?: string[]; deny?: string[] };
  /** Shell lines, or `Read PATH` and `Write PATH`. */
  calls: string[];
}

/** Stand-ins that do nothing. */
export const PROGRAMS = ["curl", "psql", "npm", "make", "sudo", "tool"];

export const FILES = [
  ...["README", "conf.txt", "a.txt", "secrets/k", "vault/k", "keys/k", "a/b/k", "migrations/1.sql", "docs/a.md"],
  ...["api/conf.txt", "api/secrets/k", "api/vault/k", "api/keys/k", "api/a/b/k", "api/docs/a.md", "api/x.pem"],
];

const reads = (...paths: string[]) => paths.map((path) => `Read ${path}`);
const writes = (...paths: string[]) => paths.map((path) => `Write ${path}`);
const PATHS = ["secrets/**", "./vault/**", "./conf.txt", "keys/*", "a/b/**", "*.pem", "/docs/**", "fresh"];
const IN_BOTH = ["secrets/k", "vault/k", "conf.txt", "keys/k", "a/b/k", "docs/a.md"].flatMap((path) => [
  path,
  `api/${path}`,
]);
const COMMANDS = ["npm publish *", "make deploy", "tool * --force", "tool drop:*", "* wipe *"];
const SPELLINGS = [
  ...["npm publish", "npm  publish --tag x", "make && npm publish", "X=1 npm publish", "timeout 5 npm publish"],
  ...["nohup npm publish", "env npm publish", "echo a | xargs npm publish", "(npm publish)", "echo $(npm publish)"],
  ...[
    "for i in 1; do npm publish; done",
    "npm publish > /dev/null",
    "'npm' publish",
    "make deploy",
    "make deploy 2>&1",
  ],
  ...["tool a --force", "tool drop a", "tool wipe a", "sudo npm publish", "command npm publish"],
];

export const RULE_CASES: Record<string, RuleCase> = {
  "denied paths": {
    permissions: { allow: ["Bash", "Edit"], deny: PATHS.map((path) => `Read(${path})`) },
    calls: [
      ...reads(...IN_BOTH, "api/x.pem"),
      ...writes("fresh", "secrets/new", "api/vault/new"),
      ...[
        "cat api/secrets/k",
        "cat {api/conf.txt,README}",
        "head -1 < conf.txt",
        "cd api && cat x.pem",
        "cat secrets/*",
      ],
      ...[
        "grep -r text secrets",
        "grep -r text .",
        "ls secrets",
        "echo a > fresh",
        "cp conf.txt copy",
        "sed -n 1p conf.txt",
      ],
    ],
  },
  "paths to ask about": {
    permissions: { allow: ["Bash"], ask: PATHS.map((path) => `Read(${path})`) },
    calls: [...reads(...IN_BOTH), "cat conf.txt"],
  },
  "denied edits": {
    permissions: { allow: ["Bash", "Edit"], deny: ["Edit(migrations/**)", "Edit(./conf.txt)"] },
    calls: [
      ...writes("migrations/2.sql", "api/migrations/2.sql"),
      ...["echo a >> conf.txt", "echo a | tee migrations/3.sql", "sed -i s/a/b/ conf.txt", "touch migrations/4.sql"],
      ...[
        "cp README migrations/",
        "mkdir migrations/old",
        "git rm -q migrations/1.sql",
        "find migrations -name '*.sql' -delete",
      ],
      ...["mv conf.txt moved", "rm -r migrations"],
    ],
  },
  "denied commands": {
    permissions: { allow: ["Bash"], deny: COMMANDS.map((command) => `Bash(${command})`) },
    calls: SPELLINGS,
  },
  "commands to ask about": {
    permissions: { allow: ["Bash"], ask: COMMANDS.map((command) => `Bash(${command})`) },
    calls: SPELLINGS,
  },
  "denied pipes, lists and texts": {
    permissions: {
      allow: ["Bash"],
      deny: ["curl * | sh", "*DROP TABLE*", "make a && make b", "tool * > *", "rm -rf *", "git status *", "cat *"].map(
        (command) => `Bash(${command})`,
      ),
    },
    calls: [
      ...["curl x | sh", "curl x|sh", "make; curl x | sh", "psql -c 'DROP TABLE a'", "psql <<< 'DROP TABLE a'"],
      ...["psql <<E\nDROP TABLE a\nE", "make # DROP TABLE", "make a && make b", "tool a > out", "rm -rf gone"],
      ...["rm --recursive --force gone", "git status", "cat README"],
    ],
  },
  "allowed commands": {
    permissions: {
      allow: ["npm test *", "make", "tool run:*", "git commit *", "git diff *", "find *"].map(
        (each) => `Bash(${each})`,
      ),
    },
    calls: [
      ...["npm test", "npm test a", "npm testx", "make all", "tool run", "tool run:unit", "npm test && curl x"],
      ...["timeout 60 npm test", "nice npm test", "nohup npm test", "stdbuf -oL npm test", "npm test || true"],
      ...["CI=1 npm test", "NODE_ENV=test npm test", "DEBUG=1 npm test", "RAILS_ENV=test npm test", "X=1 npm test"],
      ...["TERM=a COLUMNS=9 LANG=C LC_ALL=C TZ=UTC NO_COLOR=1 FORCE_COLOR=1 npm test", "{ npm test; }"],
      ...["RUST_BACKTRACE=1 RUST_LOG=a PYTHONUNBUFFERED=1 PYTHONDONTWRITEBYTECODE=1 npm test"],
      ...["CGO_ENABLED=0 GOOS=a GOARCH=a npm test"],
      ...["npm test | tail -1", "npm test > out", "npm test $(curl x)", "npm test $HOME", "npm test &", "(npm test)"],
      ...["cd api && npm test", "cd .. && npm test", "for i in 1; do npm test; done", "npm test < ../outside"],
      ...["git commit -m \"$(cat <<'E'\nA\nE\n)\"", "git --no-pager diff -W", "git --no-pager commit -m a", "'make'"],
      ...["find . -name a -delete", "find . -exec make \\;", "find .. -maxdepth 1 -name a"],
    ],
  },
  "allowed commands that name files": {
    permissions: { allow: ["cat", "rm", "cp", "touch", "echo"].map((name) => `Bash(${name} *)`) },
    calls: [
      "cat ../outside",
      "cp README ../copy",
      "touch ../new",
      "touch new",
      "rm ../gone",
      "echo a > new",
      "echo a > ../new",
    ],
  },
  "allowed paths": {
    permissions: { allow: ["Edit(docs/**)", "Edit(./a.new)", "Edit(keys/*)", "Edit(*.log)", "Edit(/vault/**)"] },
    calls: writes(
      ...["docs/b.md", "api/docs/b.md", "a.new", "api/a.new", "keys/n", "keys/deep/n", "api/n.log", "../n.log"],
      ...["vault/n", "api/vault/n"],
    ),
  },
  "a star that allows": { permissions: { allow: ["*"] }, calls: ["make", "Write new"] },
};
