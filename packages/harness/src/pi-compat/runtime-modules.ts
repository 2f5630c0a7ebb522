import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PI_PACKAGE = "@earendil-works/pi-coding-agent";
const PI_MODULE = /^@(?:earendil-works|mariozechner)\/(pi-(?:coding-agent|ai|agent-core|tui)(?:\/.+)?)$/;
/** Pi gives its extensions this module of its own in place of pi-ai's root, which lacks `Type`. */
const PI_AI_FOR_EXTENSIONS = "./core/extensions/pi-ai-extension-view.js";

interface Search {
  readonly entry: string;
  readonly home: string;
  /** The URL that `id` has when imported from the file `from`. */
  locate(id: string, from: string): string | undefined;
}

export function isPiModule(id: string): boolean {
  return PI_MODULE.test(id);
}

/** The URL of one of Pi's real packages: from the extension's own place, else from the home folder. We imitate none. */
export function findPiModule(id: string, { entry, home, locate }: Search): string {
  const module = id.replace(PI_MODULE, "$1");
  const current = `@earendil-works/${module}`;
  for (const place of [entry, join(home, "package.json")]) {
    const pi = locate(PI_PACKAGE, place);
    const view = pi && /^pi-ai(?:\/compat)?$/.test(module) ? new URL(PI_AI_FOR_EXTENSIONS, pi) : undefined;
    if (view && existsSync(view)) return view.href;
    const found = locate(id, place) ?? locate(current, place) ?? (pi && locate(current, fileURLToPath(pi)));
    if (found) return found;
  }
  throw new Error(
    `it imports ${id}, which is not installed. Run: npm install --prefix ${JSON.stringify(home)} ${PI_PACKAGE}`,
  );
}
