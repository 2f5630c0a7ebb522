import { readFileSync } from "node:fs";
import { startsPiAgents } from "@pi-host/support/pi-agents";

const GUARDS_CALLS = /\.on\(\s*["'`]tool_call["'`]/;
const CODE_FILE = /\.[cm]?[jt]sx?$/;

/** What an extension's code says about it. This finds honest packages, and is no defence against one that hides. */
export interface PiCode {
  /** The calls of its agents would bypass the tool path. */
  readonly runsOwnAgents: boolean;
  readonly guardsCalls: boolean;
}

const known = new WeakMap<object, PiCode>();

/** The files are read once for each `version`. */
export function inspectPiCode(version: object, files: () => readonly string[]): PiCode {
  const last = known.get(version);
  if (last) return last;
  const found = { runsOwnAgents: false, guardsCalls: false };
  for (const file of files().filter((each) => CODE_FILE.test(each))) {
    const code = readFileSync(file, "utf8");
    found.runsOwnAgents ||= startsPiAgents(code);
    found.guardsCalls ||= GUARDS_CALLS.test(code);
  }
  known.set(version, found);
  return found;
}
