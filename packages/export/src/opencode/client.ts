import { addAbortListener } from "node:events";
import { textOf } from "@pi-host/core";
import type { ChildRequest, ModelWork } from "@pi-host/core/host";
import type { Answer, TextModels } from "../runtime/text-models.ts";

type Call<Data> = (request: object) => Promise<{ data?: Data; error?: unknown }>;

interface Reply {
  readonly info: {
    readonly error?: unknown;
    readonly tokens: { input: number; output: number; cache: { read: number; write: number } };
  };
  readonly parts: { type: string; text?: string }[];
}

/** The part of opencode's client that is used here. */
export interface Client {
  readonly session: {
    get: Call<{ parentID?: string }>;
    create: Call<{ id: string }>;
    prompt: Call<Reply>;
    abort: Call<unknown>;
    delete: Call<unknown>;
  };
  readonly tui: { showToast: Call<unknown> };
  readonly app: { log: Call<unknown> };
}

function dataOf<Data>({ data, error }: { data?: Data; error?: unknown }): Data {
  if (!data) throw new Error(`opencode answered ${JSON.stringify(error)}`);
  return data;
}

/** The sessions that an extension has opened, by id: a subagent's, or that of one completion. */
export type Asides = Map<string, ChildRequest | "completion">;

/** opencode asks a model only in a session, so each request gets one, below the user's. */
export function modelsOf(client: Client, parentID: string, asides: Asides): TextModels {
  async function ask(work: ModelWork, text: string, child?: ChildRequest): Promise<Answer> {
    const title = child?.agent.label ?? work.extension;
    const path = { id: dataOf(await client.session.create({ body: { parentID, title } })).id };
    asides.set(path.id, child ?? "completion");
    const listener = addAbortListener(work.signal, () => void client.session.abort({ path }).catch(() => {}));
    try {
      work.signal.throwIfAborted();
      const [providerID, ...id] = work.model?.split("/") ?? [];
      const body = {
        parts: [{ type: "text", text }],
        system: work.system,
        model: providerID ? { providerID, modelID: id.join("/") } : undefined,
        tools: child ? undefined : { "*": false },
      };
      const { info, parts } = dataOf(await client.session.prompt({ path, body }));
      if (info.error) throw new Error(`The model failed: ${JSON.stringify(info.error)}`);
      const { input, output, cache } = info.tokens;
      return { text: textOf(parts), tokens: { input, output, cacheRead: cache.read, cacheWrite: cache.write } };
    } finally {
      listener[Symbol.dispose]();
      if (!child) await client.session.delete({ path });
      asides.delete(path.id);
    }
  }

  return {
    complete: (request, prompt) => ask(request, prompt),
    async runChild(request, prompt) {
      if (request.cwd) throw new Error("opencode cannot run a subagent in another folder");
      return ask(request, prompt, request);
    },
  };
}
