/** Git's and other programs' own variables come before their configuration, which comes before `EDITOR` and `PAGER`. */
const EDITORS = "EDITOR VISUAL GIT_EDITOR GIT_SEQUENCE_EDITOR GH_EDITOR HGEDITOR JJ_EDITOR SVN_EDITOR KUBE_EDITOR";
const PAGERS = "PAGER GIT_PAGER GH_PAGER MANPAGER SYSTEMD_PAGER AWS_PAGER BAT_PAGER PSQL_PAGER";

const NO_PASSWORDS = [
  "GIT_TERMINAL_PROMPT=0",
  // One that is set usually gives a token without asking. An empty one turns Git's other dialogs off.
  'GIT_ASKPASS="$GIT_ASKPASS"',
  "GCM_INTERACTIVE=never",
  "SSH_ASKPASS=false",
  "SUDO_ASKPASS=false",
];

const setAll = (names: string, program: string): string[] => names.split(" ").map((name) => `${name}=${program}`);

/**
 * What goes before each command. One stream keeps errors in order with the output. Nobody is there to type, edit or
 * page, so the editor is `true`, which accepts a text as it is. The shell sets the variables itself, because a
 * start file that `BASH_ENV` names may set them too.
 */
export const UNATTENDED: string = `exec 2>&1 </dev/null; export ${[
  ...setAll(EDITORS, "true"),
  ...setAll(PAGERS, "cat"),
  ...NO_PASSWORDS,
  // `git status` then leaves the index alone.
  "GIT_OPTIONAL_LOCKS=0",
].join(" ")}; `;
