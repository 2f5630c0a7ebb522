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
  readonly commandSeconds: number;
  /** How often a card's live output changes, and how much of its end is shown. */
  readonly liveOutputMs: number;
  readonly liveOutputCharacters: number;
  readonly listedEntries: number;
}

export const DEFAULT_LIMITS: Limits = {
  pageBytes: 48_000,
  pageLines: 2_000,
  textFileBytes: 8 * 2 ** 20,
  imageBytes: 3_750_000,
  diffCharacters: 64_000,
  commandSeconds: 600,
  liveOutputMs: 200,
  liveOutputCharacters: 8_000,
  listedEntries: 500,
};
