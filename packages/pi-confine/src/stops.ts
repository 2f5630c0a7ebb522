// The system tells only the command what it has refused, so that is read from the command's errors.

import { basename, dirname } from "node:path";
import { oneLine } from "@pi-host/core";
import { isInside } from "@pi-host/support/paths";
import { escapeRegExp } from "@pi-host/support/text";
import { LIMITS } from "./limits.ts";

const MAX_LINE_LENGTH = 200;

const READ_ONLY = /read-only file system|\bEROFS\b/i;
/** How the use of a guarded path fails. A folder that is hidden but for some of its files looks empty. */
const REFUSED =
  /permission denied|not permitted|resource busy|only add regular files|no such file|\b(?:EACCES|EPERM|EBUSY|ENOENT)\b/i;
const NO_NETWORK = /\b(?:EAI_AGAIN|ENETUNREACH)\b|network is unreachable|temporary failure in name resolution/i;
const NO_SERVER = /\bECONNREFUSED\b|connection refused|could(?:n't| not) connect to server/i;
const NO_SOCKET = /\b(?:listen|connect) EPERM\b|(?:socket|\.sock)\b.*not permitted/i;

/** One thing that the sandbox has stopped. */
export interface Stop {
  readonly what: string;
  /** What the user can change so that it works confined. */
  readonly remedy?: string;
}

export interface Output {
  readonly text: string;
  readonly hasFailed: boolean;
  readonly cwd: string;
  readonly guarded: readonly string[];
}

const ADD_HOST = 'list the host under "confine.domains" in settings.json';
const ADD_RULE = "allow a protected file with a rule that names it, such as Read(./.env.test)";

export const refusedHost = (what: string): Stop => ({ what: `a connection to ${what}`, remedy: ADD_HOST });

/** A name such as `config` says nothing without its folder. */
function isNamed(line: string, path: string): boolean {
  const name = basename(path);
  const tail = name.includes(".") ? name : `${basename(dirname(path))}/${name}`;
  const isWord = (text: string, before: string): boolean =>
    new RegExp(`(?<![\\w.${before}-])${escapeRegExp(text)}(?![\\w.-])`).test(line);
  return isWord(tail, "") || (line.includes(`${name}/`) && isWord(name, "/"));
}

function stopIn(line: string, { hasFailed, cwd, guarded }: Output): Stop | undefined {
  const quoted = oneLine(line, MAX_LINE_LENGTH);
  if (READ_ONLY.test(line) || REFUSED.test(line)) {
    const named = guarded.filter((path) => isNamed(line, path));
    const path = named.find((each) => line.includes(each)) ?? named.find((each) => isInside(cwd, each)) ?? named[0];
    const isJustMissing = /no such file|ENOENT/i.test(line) && !(path && line.includes(`${path}/`));
    if (path && !isJustMissing) return { what: `the use of ${path}, which is protected or denied`, remedy: ADD_RULE };
  }
  if (READ_ONLY.test(line)) return { what: `a write outside the project and $TMPDIR (${quoted})` };
  if (NO_SOCKET.test(line)) return { what: `the use of a Unix socket (${quoted})` };
  if (NO_NETWORK.test(line)) return { what: `a connection that did not go through $HTTPS_PROXY (${quoted})` };
  if (hasFailed && NO_SERVER.test(line)) {
    return {
      what: `perhaps a connection to a server that the same command had not started (${quoted})`,
      remedy: 'list a server of this machine under "confine.domains", as localhost:PORT',
    };
  }
  return undefined;
}

export function stopsIn(output: Output): Stop[] {
  const stops = new Map<string, Stop>();
  for (const line of output.text.slice(-LIMITS.searchedCharacters).split("\n")) {
    const stop = stopIn(line.slice(0, 5 * MAX_LINE_LENGTH), output);
    // A program often says the same in several lines.
    const kind = stop?.what.split(" (", 1)[0];
    if (stop && kind && !stops.has(kind)) stops.set(kind, stop);
    if (stops.size === LIMITS.namedStops) break;
  }
  return [...stops.values()];
}

/** What each of them is told. */
export function reportOf(stops: readonly Stop[]): { model: string; user: string } {
  const fact = `The sandbox stopped ${stops.map(({ what }) => what).join("; ")}.`;
  const remedies = [...new Set(stops.flatMap(({ remedy }) => remedy ?? []))].join(", or ");
  return {
    model:
      `[${fact} If the task needs that, run the command again with unconfined: true, which the user may be asked about.` +
      `${remedies && ` The user can also ${remedies}.`}]`,
    user: `${fact} The agent can ask to run the command outside it.${remedies && ` You can also ${remedies}.`} /confine shows the policy.`,
  };
}
