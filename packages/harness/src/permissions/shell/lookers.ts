// The commands that only look. An option is listed only if it writes nothing, runs nothing and opens no further file,
// in the GNU and the BSD program alike. What is missing here costs a question, so the table need not be complete.

export interface Looker {
  /** `-n:` takes a value, `--color?` may have one attached, `-#?` is a number, and `-abc` is three flags. */
  readonly options?: string;
  /** Options of one dash and several letters, as `find` has them. */
  readonly tests?: string;
  /** What its operands are, if not files. With `words`, it has no options either. */
  readonly operands?: "text" | "words";
  /** Its first operand is a pattern or a script, and must look like this. `-e` takes its place. */
  readonly script?: RegExp;
  readonly maxOperands?: number;
  /** It shows nothing of a file's text. */
  readonly onlyNames?: boolean;
  /** Without one of these options, an operand would be something to create. */
  readonly listsWith?: string;
}

const ANY = /^/;
const MATCHING = `-FPivwclnoq -e: -m: -A: -B: -C: --ignore-case --invert-match --word-regexp --line-number
  --fixed-strings --count --files-with-matches --files-without-match --only-matching --quiet --max-count:`;
const GREP: Looker = {
  script: ANY,
  options: `${MATCHING} -rRELHhIasx -#? --color? --recursive --extended-regexp --line-buffered --include: --exclude:
    --exclude-dir:`,
};
const ENDS: Looker = { options: "-qv -#? -n: -c: --lines: --bytes:" };
const CHANGES = `-pswb -U? -M? --patch --no-patch --unified? --stat? --shortstat --numstat --name-only --name-status
  --summary --color? --no-color --word-diff? --diff-filter: --ignore-all-space --no-ext-diff --no-renames`;
const COMMITS = `${CHANGES} -i -#? -n: -S: -G: --max-count: --oneline --graph --decorate? --no-decorate --all --format?
  --pretty? --date? --abbrev-commit --author: --grep: --since: --until: --after: --before: --reverse --merges
  --no-merges --first-parent --follow --left-right`;

export const LOOKERS: ReadonlyMap<string, Looker> = new Map(
  Object.entries<Looker>({
    pwd: { options: "-LP", maxOperands: 0 },
    whoami: { maxOperands: 0 },
    uname: { options: "-amrs", maxOperands: 0 },
    date: { options: "-u", script: /^\+/, maxOperands: 1 },
    echo: { operands: "words" },
    // `%n` and `-v` set a variable.
    printf: { operands: "words", script: /^(?!-)(?:[^%]|%[sd%])*$/ },
    which: { options: "-a" },
    basename: { operands: "text" },
    dirname: { operands: "text" },
    tr: { options: "-cds", operands: "text" },
    test: { options: "-defs", onlyNames: true },
    "[": { options: "-defs", onlyNames: true },
    ls: { options: "-1aAdFhilnprRSst --all --color? --group-directories-first", onlyNames: true },
    du: { options: "-achks -d: --max-depth:" },
    stat: { options: "-c: --format:", onlyNames: true },
    file: { options: "-b --mime --mime-type" },
    realpath: {},
    cat: { options: "-AbensTtv" },
    nl: { options: "-b: -w:" },
    head: ENDS,
    tail: ENDS,
    wc: { options: "-clmw --lines --words --bytes" },
    cut: { options: "-s -b: -c: -d: -f:" },
    sort: { options: "-bfhnruV -k: -t: --reverse --unique --numeric-sort" },
    // A second operand is written.
    uniq: { options: "-cdiu", maxOperands: 1 },
    cmp: { options: "-s" },
    diff: { options: "-bBiNqruwy -U: --brief --recursive --unified? --color?" },
    sed: { options: "-nE", script: /^(?:(?:\d+|\$)(?:,(?:\+?\d+|\$))?[pq](?:; ?|$))+$/ },
    jq: { options: "-cerSs --raw-output", script: /^(?!.*(?:\benv\b|\$\s*ENV|import|include|modulemeta|#))/s },
    grep: GREP,
    egrep: GREP,
    fgrep: GREP,
    rg: {
      script: ANY,
      options: `${MATCHING} -HNSsUux --color: -g: -t: -T: --glob: --type:
        --type-not: --max-depth: --hidden --no-ignore --files --smart-case --no-heading --multiline`,
    },
    find: {
      tests: `-name: -iname: -path: -ipath: -regex: -type: -maxdepth: -mindepth: -size: -mtime: -mmin: -empty -prune
        -print -print0 -not -o -or -a -and ! ( )`,
    },
    "git status": { options: "-sb -u? --short --branch --porcelain? --untracked-files? --ignored?" },
    "git diff": { options: `${CHANGES} --cached --staged --merge-base --exit-code --quiet --check` },
    "git log": { options: COMMITS },
    "git show": { options: COMMITS },
    "git blame": { options: "-esw -L: --date?" },
    "git grep": { script: ANY, options: `${MATCHING} -EHhIL --color?` },
    "git ls-files": { options: "-cdmo --cached --deleted --modified --others --exclude-standard" },
    "git check-ignore": { options: "-qv", operands: "text" },
    "git rev-parse": { options: "--abbrev-ref --short? --verify --show-toplevel --is-inside-work-tree" },
    "git merge-base": { options: "--is-ancestor" },
    "git branch": { options: "-arv --all --remotes --list --show-current", operands: "text", listsWith: "--list" },
    "git tag": { options: "-l --list --sort?", operands: "text", listsWith: "-l --list" },
    // With `-v` it prints addresses, which may hold a token.
    "git remote": { maxOperands: 0 },
    "git stash list": { maxOperands: 0 },
  }),
);
