import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { Content } from "./messages.ts";

/** A JSON Schema document. */
export type JsonSchema = Readonly<Record<string, unknown>>;

/** A tool's parameters: a zod object (or any Standard Schema that converts to JSON Schema), or JSON Schema. */
export type ToolParameters = (StandardSchemaV1 & StandardJSONSchemaV1) | object;

/** What `execute` receives for a given `parameters`. */
export type ParamsOf<Parameters> = Parameters extends StandardSchemaV1
  ? StandardSchemaV1.InferOutput<Parameters>
  : Record<string, unknown>;

/** What a tool says of its own effects, as in MCP. Permission modes and crash recovery believe it. */
export interface ToolAnnotations {
  /** It changes nothing, so the user is not asked. `false` says that every call does, whatever its `effects`. */
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
  /** Running it twice equals running it once, so it may run again after a crash. */
  idempotentHint?: boolean;
  /** It reaches beyond the machine, so the user is asked even if it only reads. */
  openWorldHint?: boolean;
}

/** A group of tools, such as one MCP server's. A group is deferred as a whole. */
export interface ToolNamespace {
  name: string;
  description?: string;
}

/**
 * How the model learns of a tool.
 *
 * - `direct`: declared in every request. The default.
 * - `deferred`: found by search or from a script. `codemode` means the same.
 * - `auto`: direct while the tool budget lasts, else deferred.
 * - `model-only`: direct, and other tools cannot call it.
 * - `hidden`: registered, and nothing can call it.
 */
export type ToolExposure = "direct" | "deferred" | "auto" | "hidden" | "codemode" | "model-only";

/** Picks the icon of a tool card. */
export type ToolKind = "read" | "edit" | "delete" | "move" | "search" | "execute" | "think" | "fetch" | "other";

/** How the editor shows a call. Paths are absolute. */
export interface ToolCard {
  kind?: ToolKind;
  title?: string;
  locations?: { path: string; line?: number }[];
  /** `oldText` is absent for a new file. */
  diffs?: { path: string; oldText?: string; newText: string }[];
}

/** The card of a call that has not run yet. */
export interface PlannedCard extends ToolCard {
  /** Why the call is bound to fail. The model then gets this text, in place of the user being asked in vain. */
  failure?: string;
}

/** What a tool returns. */
export interface ToolResult {
  /** What the model reads. */
  content: Content[];
  /** Kept in the session's log for extensions; the model never sees it. */
  details?: unknown;
  /** The result as data, for scripts and other tools. The model sees it only when `content` is empty. */
  structuredContent?: unknown;
  isError?: boolean;
  /** Changes to the call's card, such as the diff that was really applied. */
  card?: ToolCard;
  /** Only for `onUpdate`: the output that is new since the last update, for a client that shows it as a terminal. */
  appended?: string;
  /** Ends the run after this turn when every call of the turn says so. */
  terminate?: boolean;
}

/** A registered tool, as others see it. */
export interface ToolInfo {
  readonly name: string;
  readonly label?: string;
  readonly description: string;
  readonly promptGuidelines?: readonly string[];
  readonly parameters: JsonSchema;
  readonly outputSchema?: JsonSchema;
  readonly annotations: Readonly<ToolAnnotations>;
  readonly namespace?: Readonly<ToolNamespace>;
  readonly exposure: ToolExposure;
  readonly executionMode: "parallel" | "sequential";
  /** Set when it has no effect but its calls of other tools. */
  readonly actsOnlyThroughTools?: boolean;
  /** Set when its definition has `effects`, so that what a call does is known. */
  readonly declaresEffects?: boolean;
  /** The extension that registered it. */
  readonly owner: string;
  /** False once `setActiveTools` removed it, and for a hidden tool. Nothing can call an inactive tool. */
  readonly active: boolean;
  /** Active, but left out of requests unless `declareTools` names it. Declaring does not change this flag. */
  readonly deferred: boolean;
  /** Part of the next model request. */
  readonly declared: boolean;
}

/** How a call ended. A call that failed, was refused or was cancelled ends with `isError`; it does not throw. */
export interface ToolOutcome {
  result: ToolResult;
  isError: boolean;
  /** Set when a gate, a rule, the mode or the user kept it from running. */
  refused?: boolean;
}
