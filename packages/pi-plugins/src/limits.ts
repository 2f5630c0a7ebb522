/** Every bound of pi-plugins. */
export const LIMITS = {
  /** Claude Code's default timeouts: for a hook, for one that holds up a prompt or asks a model, and at the end. */
  hookSeconds: 600,
  quickHookSeconds: 30,
  sessionEndSeconds: 1.5,
  /** The most that a hook's own `timeout` can ask for. */
  maxHookSeconds: 86_400,
  maxSessionEndSeconds: 60,
  hookOutputBytes: 4 * 2 ** 20,
  /** Of one hook's text for the model, and of the conversation that a prompt hook is shown. */
  hookTextCharacters: 50_000,
  /** How often in a row Stop hooks may send the model back without its calling a tool. */
  stopBlocks: 8,
  /** How long the user must have been waited for before a Notification hook runs. */
  permissionNoticeMs: 6_000,
  idleNoticeMs: 60_000,
  noticeCharacters: 2_000,
  /** For the files of sessions that were killed. */
  sessionFiles: { days: 30, bytes: 2 ** 30 },

  /** How long a session's opening waits for the set-up to be read. Its first prompt waits for all of it. */
  activationMs: 2_000,
  filesInQuestion: 40,
  problemsInNotice: 5,
  documentBytes: 2 ** 20,
  /** How many files and folders of one plugin or `.claude` are looked at. */
  namesInSource: 10_000,
  /** Of commands and agents, below their folder. */
  folderDepth: 4,
  descriptionCharacters: 1_536,
  /** The descriptions of all skills, or of all agents, are cut to fit this, but none below the short length. */
  listCharacters: 16_000,
  shortDescriptionCharacters: 96,
  mentionedFiles: 20,
  /** Of one mentioned file, or of one shell command in a skill. */
  inlineOutputCharacters: 50_000,

  pluginFiles: 20_000,
  pluginBytes: 256 * 2 ** 20,
} as const;
