/** Stands in for Node's, which core's `oneLine` uses. That removes any control characters which are left. */
export function stripVTControlCharacters(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: an escape sequence starts with one
  return text.replace(/\x1b\[[\d;?]*[@-~]|\x1b\][^\x07\x1b]*(\x07|\x1b\\)/g, "");
}

/** Only core's host uses this. That is shaken out of the guest's bundle, but its imports must still resolve. */
export const isDeepStrictEqual: unknown = undefined;
