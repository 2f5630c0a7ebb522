/** Every bound of the kit. */
export const LIMITS = {
  /** Characters of a query or a name. */
  queryLength: 500,
  /** Characters of a `write_extension` goal, or of a path to install. */
  textLength: 4_000,
  /** Characters of the caller's own words that an answer repeats. */
  echoedLength: 80,
  /** That `ext check` prints. */
  typeErrors: 20,
  searchResults: 8,
  /** Names offered in place of an unknown one. */
  suggestions: 3,
  /** Bytes of one MCP message. */
  messageBytes: 1024 * 1024,
} as const;
