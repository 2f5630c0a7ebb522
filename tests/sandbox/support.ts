import { join } from "node:path";
import { ExtensionStore } from "../../packages/harness/src/store/index.ts";
import { createScratch, startAgent } from "../support/index.ts";

/** Writes an extension with one tool, named after it, whose answer is what `body` returns. Returns its folder. */
export function writeExtension(scratch, name, permissions, body, manifest = {}) {
  const dir = join(scratch.root, "sources", name);
  scratch.write(join(dir, "package.json"), { name, pi: { extensions: ["./index.ts"], permissions, ...manifest } });
  scratch.write(
    join(dir, "index.ts"),
    `import type { ExtensionAPI } from "@pi-host/core";
    import * as z from "zod";
    export function activate(pi: ExtensionAPI): void {
      pi.registerTool({
        name: "${name}",
        description: "A test",
        parameters: z.object({ input: z.string().default("") }),
        annotations: { readOnlyHint: true },
        async execute(_id, { input }, _signal, _onUpdate, ctx) {
          return { content: [{ type: "text", text: String(await (async () => { ${body} })()) }] };
        },
      });
    }`,
  );
  return dir;
}

/** A scratch machine, with the store as `install_extension` uses it. */
export function setUp() {
  const scratch = createScratch();
  const store = new ExtensionStore(scratch.home);
  return {
    scratch,
    store,
    install: (...extension) => store.install(writeExtension(scratch, ...extension), { sandboxedOnly: true }),
    start: (args = [], options = {}) =>
      startAgent(scratch, { args: ["--model", "offline/scripted", ...args], ...options }),
  };
}

export const questions = (agent) => agent.requests("session/request_permission").map(({ toolCall }) => toolCall);
