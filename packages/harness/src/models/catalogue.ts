import type { Provider } from "@earendil-works/pi-ai";
import type { Env } from "../config/home.ts";

/** Matches every variable through which a built-in provider can be signed in. A test keeps that true. */
const CREDENTIAL_VARIABLE = /_API_KEY$|^(?:HF|COPILOT_GITHUB)_TOKEN$|^ANTHROPIC_|^AWS_|^CLOUDFLARE_|^GOOGLE_|^GCLOUD_/;

/** The built-in providers, known without importing them. A test keeps the list true. */
export const BUILT_IN_PROVIDERS: ReadonlySet<string> = new Set(
  `amazon-bedrock ant-ling anthropic azure baseten cerebras cloudflare-ai-gateway cloudflare-workers-ai deepseek
  fireworks github-copilot google google-vertex groq huggingface kimi-coding meta minimax minimax-cn mistral moonshotai
  moonshotai-cn nvidia openai openai-codex opencode opencode-go openrouter qwen-token-plan qwen-token-plan-cn
  qwen-token-plan-individual qwen-token-plan-individual-cn radius together typesafe vercel-ai-gateway xai xiaomi
  xiaomi-token-plan-ams xiaomi-token-plan-cn xiaomi-token-plan-sgp zai zai-coding-cn`.split(/\s+/),
);

/** The model to start with when a provider has a key and the user has chosen none, best provider first. */
export const STARTING_MODELS: readonly string[] = [
  "anthropic/claude-opus-5-5",
  "openai/gpt-6.2-sol",
  "openai-codex/gpt-6.2-sol",
  "google/gemini-4-argon",
  "azure/gpt-6.2-sol",
  "deepseek/deepseek-v4-pro",
  "openrouter/~anthropic/claude-opus-latest",
  "google-vertex/gemini-4-argon",
  "amazon-bedrock/us.anthropic.claude-opus-5-5",
];

export function mayHoldCredentials(env: Env): boolean {
  return Object.keys(env).some((name) => CREDENTIAL_VARIABLE.test(name) && env[name]);
}

let loading: Promise<ReadonlyMap<string, Provider>> | undefined;

/** pi-ai's built-in providers, by id. Importing them takes longer than all the rest of the start. */
export function loadCatalogue(): Promise<ReadonlyMap<string, Provider>> {
  loading ??= Promise.all([
    import("@earendil-works/pi-ai/providers/all"),
    import("@earendil-works/pi-ai/lazy-oauth"),
    import("@earendil-works/pi-ai/lazy-bedrock-provider"),
  ]).then(([all, oauth, bedrock]) => {
    // These two let a bundle find modules that pi-ai otherwise imports by a computed name.
    oauth.registerLazyOAuthFlows();
    bedrock.registerLazyBedrockProvider();
    return new Map(all.builtinProviders().map((provider) => [provider.id, provider]));
  });
  return loading;
}
