import { isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";

/** A line of a stack, with or without a function's name: its file and its line. A reloaded module's URL has a query. */
const FRAME = /^\s*at (?:async )?(?:[^(]*? \()?((?:file:|[./\\]|[a-z]:).*?)(?:\?version=[\w-]+)?:(\d+)(?::\d+)?\)?$/gim;

function fileOf(named: string, source: string): string {
  if (named.startsWith("file:")) return fileURLToPath(named);
  // The sandbox names a file from its package.
  return isAbsolute(named) ? named : join(source, named);
}

/** The innermost `FILE:LINE` of an error's stack that lies in the extension at `source`, a file or a folder. */
export function placeOf(error: unknown, source: string): string | undefined {
  try {
    const frames = [...String((error as Error).stack).matchAll(FRAME)];
    const places = frames.map(([, named = "", line]) => `${fileOf(named, source)}:${line}`);
    return places.find((place) => place.startsWith(source) && !place.includes("node_modules", source.length));
  } catch {
    // Anything can be thrown.
    return undefined;
  }
}
