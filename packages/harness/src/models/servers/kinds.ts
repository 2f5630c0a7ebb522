/** The servers that people run themselves. `other` is any that lists its models as OpenAI does. */
export type ServerKind = "ollama" | "llama-server" | "lm-studio" | "other";

export const SERVER_NAMES: Readonly<Record<ServerKind, string>> = {
  ollama: "ollama",
  "llama-server": "llama-server",
  "lm-studio": "LM Studio",
  other: "Another OpenAI-compatible server",
};

export const HOW_TO_RAISE_WINDOW: Readonly<Record<ServerKind, string>> = {
  ollama: "Start ollama with OLLAMA_CONTEXT_LENGTH=65536, or raise Context length in its app's settings.",
  "llama-server": "Start llama-server with -c 65536.",
  "lm-studio": "Load the model in LM Studio with a Context Length of 65536.",
  other: "Raise the context size of its server, or choose another model.",
};
