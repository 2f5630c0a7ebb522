import { isRecord } from "@pi-host/support/json";
import * as z from "zod";
import { sameWord, withKnownKeys } from "./fields.ts";

function fields<Shape extends z.ZodRawShape>(shape: Shape) {
  const known = Object.keys(shape);
  return z.preprocess((value) => withKnownKeys(value, known), z.object(shape, "must be an object").partial());
}

function keyword<const Meaning extends string>(meanings: Readonly<Record<string, Meaning>>) {
  const choices = [...new Set(Object.values(meanings))];
  const meaningOf = (word: unknown): unknown =>
    Object.entries(meanings).find(([known]) => typeof word === "string" && sameWord(known, word))?.[1];
  return z.preprocess(meaningOf, z.enum(choices, `must be one of ${choices.join(", ")}`));
}

const text = z.string("must be text");
/** People leave the quotes off ports and flags. */
const scalar = z.union([z.string(), z.number(), z.boolean()], "must be text").transform(String);

/** A map, or ACP's list of `{ name, value }`. */
const pairs = z.preprocess(
  (value) =>
    Array.isArray(value) && value.every((pair) => isRecord(pair) && typeof pair.name === "string")
      ? Object.fromEntries(value.map((pair) => [pair.name, pair.value]))
      : withKnownKeys(value, []),
  z.record(z.string(), scalar, "must map names to values"),
);

const names = z.array(text, "must be a list");
const scopes = z.union([text, names], "must be text or a list");
/** A field of another client that is only looked for, to tell the user that it has no effect. */
const foreign = z.unknown();

const exposure = keyword({
  auto: "auto",
  direct: "direct",
  deferred: "deferred",
  hidden: "hidden",
  codemode: "deferred",
  "codemode-deferred": "deferred",
});

/** One server, as Claude, Cursor, VS Code, Copilot, Gemini, Pi and ACP write it. Other fields are ignored. */
export const entrySchema = fields({
  type: keyword({ stdio: "stdio", local: "stdio", http: "http", "streamable-http": "http", sse: "sse" }),
  command: text,
  args: z.array(scalar, "must be a list"),
  env: pairs,
  envFile: text,
  cwd: text,
  url: text,
  serverUrl: text,
  httpUrl: text,
  headers: pairs,
  headersHelper: text,
  auth: z.preprocess(
    (value) => (isRecord(value) ? value : {}),
    fields({ clientId: text, clientSecret: text, scopes, provider: foreign }),
  ),
  authProviderType: foreign,
  sandboxEnabled: foreign,
  oauth: z.preprocess(
    (value) => (typeof value === "boolean" ? {} : value),
    fields({
      clientId: text,
      clientSecret: text,
      clientName: text,
      clientMetadataUrl: text,
      scope: text,
      scopes,
      authServerMetadataUrl: text,
      redirectUri: text,
      authorizationUrl: foreign,
      tokenUrl: foreign,
      audiences: foreign,
      clientRegistration: foreign,
      callbackPort: z.int("must be a port number").min(1).max(65_535),
      callbackUrl: text,
      grant: keyword({ authorization_code: "authorization_code", client_credentials: "client_credentials" }),
      privateKey: text,
      signingAlgorithm: text,
    }),
  ),
  description: text,
  timeout: z.number("must be a number of seconds").positive(),
  exposure,
  toolExposure: z.record(z.string(), exposure, "must map tool names to exposures"),
  alwaysLoad: z.boolean("must be true or false"),
  includeTools: names,
  enabledTools: names,
  // Copilot's list, where `*` is all. Other clients keep other things under this name.
  tools: z.preprocess((value) => (Array.isArray(value) && !value.includes("*") ? value : undefined), names.optional()),
  excludeTools: names,
  disabledTools: names,
  literal: z.boolean("must be true or false"),
  shared: z.boolean("must be true or false"),
  enabled: z.boolean("must be true or false"),
  disabled: z.boolean("must be true or false"),
});

export type Entry = z.output<typeof entrySchema>;
