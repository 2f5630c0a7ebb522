import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createJiti } from "jiti/static";
import { findPiModule, isPiModule } from "../pi-compat/runtime-modules.ts";
import type { ExtensionModule } from "./importer.ts";

const typebox: Record<string, () => Promise<unknown>> = {
  "": () => import("typebox"),
  "/value": () => import("typebox/value"),
  "/compile": () => import("typebox/compile"),
};

/** What an extension can import without installing it. Its own copy comes first. */
const LENT = new Map<string, () => Promise<unknown>>([
  ["@pi-host/core", () => import("@pi-host/core")],
  ["zod", () => import("zod")],
  ["zod/v4", () => import("zod")],
  ...["typebox", "@sinclair/typebox"].flatMap((name) =>
    Object.entries(typebox).map(([path, load]) => [name + path, load] as const),
  ),
]);

export async function importWithJiti(entry: string, source: string, home: string): Promise<ExtensionModule> {
  const locate = (id: string, from: string): string | undefined =>
    jiti.esmResolve(id, { parentURL: pathToFileURL(from), try: true });
  const load = async (id: string): Promise<unknown> =>
    LENT.get(id)?.() ?? import(findPiModule(id, { entry, home, locate }));

  // jiti awaits what it finds here, so a thenable loads a module only when an extension asks for it.
  const virtualModules = new Proxy<Record<string, unknown>>(
    {},
    {
      has: (_, id) => typeof id === "string" && (isPiModule(id) || (LENT.has(id) && !locate(id, entry))),
      get: (_, id) => ({
        // biome-ignore lint/suspicious/noThenProperty: it is meant to be awaited
        then: (done: (module: unknown) => void, fail: (error: unknown) => void) => load(String(id)).then(done, fail),
      }),
    },
  );
  const jiti = createJiti(entry, { virtualModules, moduleCache: false, fsCache: join(home, "cache", "jiti") });
  const module = await jiti.evalModule(source, { filename: entry, async: true, forceTranspile: true });
  return module as ExtensionModule;
}
