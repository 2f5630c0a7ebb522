import * as z from "zod";
import { checkConfig, readJsonFile, spelledExactly } from "../config/json-file.ts";
import type { ServerKind } from "./servers/kinds.ts";

/** What can be said of a model. Fields that only pi-ai reads pass through. */
export interface ModelFields {
  readonly [field: string]: unknown;
  readonly api?: string;
  readonly baseUrl?: string;
  readonly cost?: Readonly<Record<string, unknown>>;
  readonly compat?: Readonly<Record<string, unknown>>;
  readonly headers?: Readonly<Record<string, string>>;
}

/** A model as its server lists it. */
export type ListedModel = ModelFields & { readonly id: string; readonly contextWindow?: number };

/** One provider of `models.json`, in Pi's format. */
export interface ProviderConfig extends ModelFields {
  readonly name?: string;
  readonly apiKey?: string;
  readonly authHeader?: boolean;
  /** What its server said that it is, when it listed its models. */
  readonly server?: ServerKind;
  readonly models?: readonly (ModelFields & { readonly id: string })[];
  readonly modelOverrides?: Readonly<Record<string, ModelFields>>;
}

const withKeys = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.looseObject(shape).superRefine(spelledExactly(Object.keys(shape)));

const headerName = z
  .string()
  .trim()
  .regex(/^[\w!#$%&'*+.^`|~-]+$/);
const tokens = z.number().min(1).transform(Math.floor).optional();
const common = {
  name: z.string().optional(),
  api: z.string().trim().toLowerCase().optional(),
  baseUrl: z
    .string()
    .trim()
    .regex(/^https?:\/\//i, "it must start with http:// or https://")
    .optional(),
  headers: z.record(headerName, z.string().trim()).optional(),
  compat: z.record(z.string(), z.unknown()).optional(),
};
const model = {
  ...common,
  reasoning: z.boolean().optional(),
  input: z.array(z.string().toLowerCase()).optional(),
  contextWindow: tokens,
  maxTokens: tokens,
  thinkingLevelMap: z.record(z.string(), z.string().nullable()).optional(),
  cost: z.record(z.string(), z.unknown()).optional(),
};
const provider = withKeys({
  ...common,
  apiKey: z.string().trim().optional(),
  authHeader: z.boolean().optional(),
  server: z.enum(["ollama", "llama-server", "lm-studio", "other"]).optional(),
  models: z.array(withKeys({ ...model, id: z.string().trim().min(1) })).optional(),
  modelOverrides: z.record(z.string(), withKeys(model)).optional(),
});
const schema = withKeys({ providers: z.record(z.string(), provider).optional() }).refine(
  ({ providers, $schema: _, ...rest }) => providers !== undefined || Object.keys(rest).length === 0,
  'put the providers under the key "providers"',
);

export function readModelsFile(path: string): Record<string, ProviderConfig> {
  return checkConfig(schema, readJsonFile(path, { uniqueKeys: true }) ?? {}, path).providers ?? {};
}

export function checkProviderConfig(config: unknown, subject: string): ProviderConfig {
  return checkConfig(provider, config, subject);
}
