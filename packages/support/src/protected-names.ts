// The names of protected files, with `/` between the parts of a path.

/** The data of Git and of agents, at any depth of a project. */
export const TOOL_DATA: readonly string[] = [".git", ".pi", ".agents", ".mcp.json"];

/** Something runs what files and folders of these names hold, or takes its rules from them, without asking again. */
export const RUNS_LATER: readonly string[] = [...TOOL_DATA, ".claude", ".githooks", ".husky", ".envrc", ".npmrc"];

export const EDITOR_TASKS = ".vscode/tasks.json";

/** In the user's home: what shells, Git and agents run or obey. Its other hidden entries are protected by name alone. */
export const HOME_START_FILES: readonly string[] = [
  ...[".bashrc", ".bash_profile", ".profile", ".zshrc", ".zshenv", ".zprofile", ".config/fish"],
  ...[".gitconfig", ".config/git", ".claude", "bin", "Library/LaunchAgents"],
];

/** In the user's home: keys, logins, and what the user has typed. */
export const HOME_SECRETS: readonly string[] = [
  ...[".ssh", ".gnupg", ".password-store", ".local/share/keyrings", "Library/Keychains"],
  ...[".aws", ".azure", ".config/gcloud", ".kube/config", ".docker/config.json", ".terraform.d/credentials.tfrc.json"],
  ...[".netrc", ".git-credentials", ".config/git/credentials", ".config/gh/hosts.yml", ".vault-token", ".my.cnf"],
  ...[".npmrc", ".pypirc", ".cargo/credentials.toml", ".gem/credentials", ".m2/settings.xml"],
  ...[
    ".claude.json",
    ".claude/.credentials.json",
    ".claude/settings.json",
    ".claude/history.jsonl",
    ".claude/projects",
  ],
  ...[".codex/auth.json", ".codex/sessions", ".local/share/opencode", ".local/share/fish/fish_history"],
];

/** Editors keep a copy as `NAME~`, `#NAME#` or `.NAME.swp`, and people as `NAME.bak`. */
const COPY_MARKS = /^#|[~#]$|\.(?:bak|backup|old|orig|save|sw[op])$/g;
const ENV_FILE = /^\.env[._-].|\.env$|^\.envrc(?:\.|$)|^\.dev\.vars(?:\.|$)/;
const EXAMPLE = /(?:^|[._-])(?:example|sample|template|dist|defaults)(?:\.|$)/;

const SECRET_FILES: readonly RegExp[] = [
  /^(?:\.npmrc|\.pypirc|[._]netrc|\.pgpass|\.htpasswd|\.git-credentials|\.vault[_-]pass)$/,
  /^id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][\w-]+)?$/,
  /^master\.key$|\.(?:p12|pfx|jks|keystore|ppk)$/,
  /\.tfstate$|^terraform\.tfvars$/,
  /^(?:credentials|secrets)\.(?:json|ya?ml|toml)$/,
  /^\.(?:\w+_history|histfile|zhistory)$|^\.claude\.json$/,
];

/** The last two parts of a path. */
const SECRET_PATHS = /^\.claude\/settings\.local\.json$|^credentials\/[^/]+\.key$/;

/** A file with one of these endings is a secret if it holds a private key, and often it is only a certificate. */
export const KEY_OR_CERTIFICATE: RegExp = /\.(?:pem|key|p8)$/;

const withoutCopyMarks = (name: string): string => name.toLowerCase().replace(COPY_MARKS, "");

/** Whether a file of this name sets variables: `.env`, `.env.local` or `prod.env`, but not an example of one. */
export function isEnvFileName(name: string): boolean {
  const plain = withoutCopyMarks(name);
  return ENV_FILE.test(plain) && !EXAMPLE.test(plain);
}

/** Whether a file of this name, in a folder of that name, usually holds secrets. */
export function isSecretFileName(name: string, folder = ""): boolean {
  const plain = withoutCopyMarks(name);
  if (isEnvFileName(name) || SECRET_FILES.some((pattern) => pattern.test(plain))) return true;
  return SECRET_PATHS.test(`${folder.toLowerCase()}/${plain}`);
}
