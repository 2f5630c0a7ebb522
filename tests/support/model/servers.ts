/** The ways of real model servers, for the test endpoint. `scripts/check-servers` runs the servers themselves. */
import { textOf } from "./types.ts";

/** What a server answers by itself. With nothing, the request reaches the scripted model. */
export type ServerAnswer = { status?: number; json: unknown } | undefined;

export interface ServerProfile {
  answer(path: string, body, headers): ServerAnswer | Promise<ServerAnswer>;
  headers?: Record<string, string>;
  /** Added to each chunk of a stream. */
  chunk?: object;
}

const failure = (status: number, message: string) => ({ status, json: { error: { code: status, message } } });
const NOT_FOUND = { status: 404, json: "404 page not found" };
const CHAT = "/v1/chat/completions";

const TEMPLATES = {
  lenient: () => undefined,
  mistral({ messages }) {
    const turns = messages.filter(({ role, tool_calls }) => role === "user" || (role === "assistant" && !tool_calls));
    if (turns.some(({ role }, index) => (role === "user") !== (index % 2 === 0)))
      return "After the optional system message, conversation roles must alternate user/assistant/user/assistant/...";
    if (messages.some(({ tool_call_id = "123456789" }) => tool_call_id.length !== 9))
      return "Tool call IDs should be alphanumeric strings with length 9!";
  },
  llama3: ({ messages }) =>
    messages.some(({ tool_calls }) => tool_calls?.length > 1) && "This model only supports single tool-calls at once!",
  broken: () => "Unexpected message role.",
};

export function llamaServer({ template = "lenient", window = 65_536, vision = true, loading = 0, key = "" } = {}) {
  const profile = {
    /** How many more requests find the model still loading. */
    loading,
    window,
    headers: { server: "llama.cpp" },
    answer(path, body, headers) {
      if (profile.loading-- > 0) return failure(503, "Loading model");
      if (path === "/v1/models")
        return { json: { data: [{ id: "tiny.gguf", owned_by: "llamacpp", meta: { n_ctx: profile.window } }] } };
      if (key && headers.authorization !== `Bearer ${key}`) return failure(401, "Invalid API Key");
      if (path === "/props") return { json: { modalities: { vision } } };
      if (!path.endsWith("/chat/completions")) return NOT_FOUND;
      if (/"pattern":"|"max(?:Length|Items)":\d{4}|"maximum":\d{20}/.test(JSON.stringify(body.tools ?? [])))
        return failure(400, "Unable to generate parser for this template. JSON schema conversion failed");
      if (!vision && JSON.stringify(body.messages).includes('"image_url"'))
        return failure(500, "image input is not supported - hint: you may need to provide the mmproj");
      const raised = TEMPLATES[template](body);
      return raised ? failure(500, `Error: Jinja Exception: ${raised}`) : undefined;
    },
  };
  return profile;
}

/** Its tokens are four characters long. `cut` holds the requests that it answered without their first message. */
export function ollama({ window = 4_096 } = {}) {
  const profile = {
    window,
    /** The window with which the model is loaded, perhaps by another program. */
    loaded: 0,
    cut: [],
    chunk: { system_fingerprint: "fp_ollama" },
    answer(path, body) {
      if (path === "/v1/models") return { json: { data: [{ id: "embed:latest" }, { id: "tiny:latest" }] } };
      if (path === "/api/ps")
        return { json: { models: profile.loaded ? [{ name: "tiny:latest", context_length: profile.loaded }] : [] } };
      if (path === "/api/show") {
        const capabilities = body.model === "embed:latest" ? ["embedding"] : ["completion", "tools", "thinking"];
        return { json: { capabilities } };
      }
      if (path !== "/api/generate" && path !== CHAT) return NOT_FOUND;
      profile.loaded = profile.window;
      if (path !== CHAT) return { json: { done_reason: "load" } };
      if (![undefined, "none", "low", "medium", "high", "max"].includes(body.reasoning_effort))
        return failure(400, `invalid reasoning value: '${body.reasoning_effort}'`);
      const kept = [...body.messages];
      while (kept.length > 2 && JSON.stringify([kept, body.tools]).length / 4 > profile.window) kept.splice(1, 1);
      const rendered_template = kept.map(({ content }) => textOf(content)).join("\n");
      if (body._debug_render_only) return { json: { _debug_info: { rendered_template } } };
      if (kept.length < body.messages.length) profile.cut.push(body);
    },
  };
  return profile;
}

/** From its documentation. */
export const lmStudio = (): ServerProfile => ({
  answer(path) {
    const data = [
      { id: "nomic", type: "embeddings", state: "not-loaded" },
      { id: "idle", type: "llm", state: "not-loaded", max_context_length: 131_072 },
      { id: "seer", type: "vlm", state: "loaded", max_context_length: 131_072, loaded_context_length: 8_192 },
    ];
    if (path === "/v1/models") return { json: { data: data.map(({ id }) => ({ id })) } };
    if (path === "/api/v0/models") return { json: { data } };
    return path === CHAT ? undefined : { json: { error: "Unexpected endpoint or method." } };
  },
});
