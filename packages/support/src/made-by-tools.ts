// What the name of a path that Git ignores says about it.

import { basename } from "node:path";

const INSTALLED: ReadonlySet<string> = new Set(["node_modules", ".venv", "__pycache__"]);
/** Names such as `out`, `tmp` and `data` are not among them, since people keep results there. */
const BUILD_FOLDER =
  /^(?:dist|build|target|obj|coverage|htmlcov|\.(?:next|nuxt|svelte-kit|turbo|gradle|tox|coverage)|\.[\w-]*cache)$/;
const BUILD_FILE = /\.(?:log|tsbuildinfo|map|pyc|o|class|egg-info)$/;

/** A package manager or an interpreter makes it again, so nothing is lost with it. */
export function isInstalled(path: string): boolean {
  return INSTALLED.has(basename(path));
}

/** Each build or test run writes it anew. */
export function isBuildOutput(path: string): boolean {
  return BUILD_FOLDER.test(basename(path)) || BUILD_FILE.test(path);
}
