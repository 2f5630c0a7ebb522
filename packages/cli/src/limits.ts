/** Every bound of the command. */
export const LIMITS = {
  /** One ACP message from the client, or one prompt on stdin. */
  messageBytes: 32 * 1024 * 1024,
  /** The time that an editor gets to register a session before updates for it go out. */
  setupDelayMs: 100,
  /** The notices and extensions' messages that wait for the next prompt, in an editor that may drop them until then. */
  idleMessages: 100,
  /** Text that waits for a slow reader is joined into chunks of about this many characters. */
  joinedChunkLength: 64 * 1024,
  /** A replay waits for the editor after this many updates, so that a long session is never in memory at once. */
  replayedAtOnce: 32,
  /** An editor's answer about a file or a terminal. Questions to the user have no deadline. */
  editorAnswerMs: 30_000,
  /** Rows of `pi-host sessions`, unless `--limit` says otherwise. */
  sessionsShown: 20,
  /** Sessions that a conversation's picker offers. */
  sessionsOffered: 500,
  /** A question waits until the user has not typed for this long. */
  typingPauseMs: 800,
  /** Files that one message mentions. The model reads larger ones, and further ones, itself. */
  mentions: 20,
  mentionedTextBytes: 100_000,
  mentionedImageBytes: 20 * 1024 * 1024,
  /** How long the files for `@` may take to list, and how long that list then holds. */
  fileListMs: 5_000,
  /** The end of a `!command`'s output that is kept, in characters. */
  ownOutputLength: 30_000,
  /** Each wait of `pi-host doctor`, unless `--timeout` says otherwise. */
  checkSeconds: 20,
  /** The time from the end of input, or a signal, to the exit. */
  shutdownMs: 10_000,
  /** How often the watchdog looks whether the main thread still runs its event loop. */
  heartbeatMs: 500,
  /** From this long without a heartbeat, the main thread counts as blocked. */
  blockedMs: 1_000,
  /** When a conversation gives a blocked process's terminal back, so that Ctrl+C works. */
  blockedScreenMs: 4_000,
  blockedWarningMs: 10_000,
  /** When a blocked process is killed. The rest of `shutdownMs` is for noticing the end of its input. */
  blockedShutdownMs: 7_000,
} as const;
