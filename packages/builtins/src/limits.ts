/** Every bound of the built-in extensions. */
export interface Limits {
  /** One page of `read`. Under the host's bound on a result, so that a page never spills into another file. */
  readonly pageBytes: number;
  readonly pageLines: number;
  /** A larger file is read from disk a page at a time, and cannot be edited. */
  readonly textFileBytes: number;
  /** 5 MB once it is base64, which is what providers accept. */
  readonly imageBytes: number;
  /** For a larger file, a card's diff holds only the part that changed. */
  readonly diffCharacters: number;
  /** A longer diff of what an editor changed on saving is not given to the model. */
  readonly reformattingCharacters: number;
  /** How long the editor has to give a file before the disk is read: one that has changed on disk, and any other. */
  readonly editorChangedFileMs: number;
  readonly editorFileMs: number;
  readonly commandSeconds: number;
  /** How often a card's live output changes, and how much of its end is shown. */
  readonly liveOutputMs: number;
  readonly liveOutputCharacters: number;
  /** The most new output that one such change gives to a terminal. */
  readonly appendedCharacters: number;
  /** How long the user's shell has to read its start files. */
  readonly shellStartMs: number;
  /** Background jobs that run at once, and that are remembered. */
  readonly runningJobs: number;
  readonly keptJobs: number;
  /** The unread output that a job keeps. */
  readonly jobOutputCharacters: number;
  readonly jobWaitSeconds: number;
  /** What `web_fetch` takes of one address, with its redirects. */
  readonly fetchBytes: number;
  readonly fetchSeconds: number;
  readonly fetchRedirects: number;
  readonly fetchPageCharacters: number;
  /** How long the first request waits for `git status`, and how many of its lines it gets. */
  readonly gitStatusMs: number;
  readonly gitStatusLines: number;
  /** What `ls`, `find` and `grep` return unless the model sets `limit`. */
  readonly listedEntries: number;
  readonly foundPaths: number;
  readonly matches: number;
  /** The same for a script, which gets an error past that. */
  readonly scriptResults: number;
  /** `grep` shows this much of a line, around the match. */
  readonly matchCharacters: number;
  /** Of a longer line, `grep` can show only the start. */
  readonly searchedLineBytes: number;
  readonly searchOutputCharacters: number;
  readonly searchSeconds: number;
  /** An instructions file, a prompt template or a skill. */
  readonly contextFileBytes: number;
  /** A snapshot keeps no larger file, and is not taken of a project with more files or more bytes. */
  readonly undoFileBytes: number;
  readonly undoFiles: number;
  readonly undoProjectBytes: number;
  /** How long a call waits for a snapshot. */
  readonly undoSnapshotMs: number;
  /** After a cancel: the longest wait for a shell command's programs, and the wait for a tool that does not say when it ends. */
  readonly undoCommandEndMs: number;
  readonly undoToolEndMs: number;
  /** All records of all sessions, and all copies of projects. */
  readonly undoHistoryBytes: number;
  readonly undoBaselineBytes: number;
  readonly undoDays: number;
  /** How many `@` imports may lead from an instructions file to another. */
  readonly importDepth: number;
  /** What `recall` shows: how many messages, and how much of each. */
  readonly recalledMessages: number;
  readonly recalledCharacters: number;
  readonly skillFolderDepth: number;
  readonly skillDescriptionCharacters: number;
  /** The descriptions of all deferred namespaces together. */
  readonly namespaceListCharacters: number;
  /** What `tool_search` declares: unless the model sets `limit`, and at most. */
  readonly foundTools: number;
  readonly maxFoundTools: number;
  readonly scriptSeconds: number;
  readonly scriptMemoryBytes: number;
  /** Tool calls of one script: in all, and at once. */
  readonly scriptCalls: number;
  readonly parallelScriptCalls: number;
  /** Searches, and scripts, that one session runs at once. Each has a process or a thread. */
  readonly threads: number;
}

export const DEFAULT_LIMITS: Limits = {
  pageBytes: 48_000,
  pageLines: 2_000,
  textFileBytes: 8_000_000,
  imageBytes: 30_000_000,
  diffCharacters: 64_000,
  reformattingCharacters: 8_000,
  editorChangedFileMs: 2_000,
  editorFileMs: 15_000,
  commandSeconds: 600,
  liveOutputMs: 200,
  liveOutputCharacters: 8_000,
  appendedCharacters: 256_000,
  shellStartMs: 5_000,
  runningJobs: 16,
  keptJobs: 64,
  jobOutputCharacters: 1_000_000,
  jobWaitSeconds: 60,
  fetchBytes: 10_000_000,
  fetchSeconds: 30,
  fetchRedirects: 10,
  fetchPageCharacters: 20_000,
  gitStatusMs: 1_000,
  gitStatusLines: 20,
  listedEntries: 500,
  foundPaths: 1_000,
  matches: 100,
  scriptResults: 100_000,
  matchCharacters: 400,
  searchedLineBytes: 32_000_000,
  searchOutputCharacters: 8_000_000,
  searchSeconds: 30,
  contextFileBytes: 500_000,
  undoFileBytes: 10_000_000,
  undoFiles: 100_000,
  undoProjectBytes: 1_000_000_000,
  undoSnapshotMs: 120_000,
  undoCommandEndMs: 10_000,
  undoToolEndMs: 2_000,
  undoHistoryBytes: 500_000_000,
  undoBaselineBytes: 2_000_000_000,
  undoDays: 14,
  importDepth: 5,
  recalledMessages: 5,
  recalledCharacters: 3_000,
  skillFolderDepth: 6,
  skillDescriptionCharacters: 1_024,
  namespaceListCharacters: 4_000,
  foundTools: 5,
  maxFoundTools: 16,
  scriptSeconds: 120,
  scriptMemoryBytes: 256 * 2 ** 20,
  scriptCalls: 5_000,
  parallelScriptCalls: 32,
  threads: 4,
};
