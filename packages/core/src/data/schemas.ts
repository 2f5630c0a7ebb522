import * as z from "zod";
import type { Content, CustomMessageInput, ImageContent, Message } from "./messages.ts";
import type { Compaction } from "./session.ts";
import type { PlannedCard, ToolCard, ToolResult } from "./tool.ts";

// Loose objects, because providers attach fields of their own, such as signatures, that must survive a handler.
const text = z.looseObject({ type: z.literal("text"), text: z.string() });
const image = z.looseObject({ type: z.literal("image"), data: z.string(), mimeType: z.string() });
const thinking = z.looseObject({ type: z.literal("thinking"), thinking: z.string() });
const toolCall = z.looseObject({
  type: z.literal("toolCall"),
  id: z.string(),
  name: z.string(),
  arguments: z.record(z.string(), z.unknown()),
});

type Schema<Value> = z.ZodType<Value, Value>;

export const imagesSchema: Schema<ImageContent[]> = z.array(image);

export const contentSchema: Schema<Content[]> = z.array(z.discriminatedUnion("type", [text, image]));

export const textOrContentSchema: Schema<string | Content[]> = z.union([z.string(), contentSchema]);

export const customMessageSchema: Schema<CustomMessageInput> = z.object({
  customType: z.string(),
  content: textOrContentSchema,
  display: z.boolean().optional(),
  details: z.unknown().optional(),
});

/** Checks what a model request depends on: the role and the content. */
export const messageSchema: Schema<Message> = z.discriminatedUnion("role", [
  z.looseObject({ role: z.enum(["user", "custom"]), content: textOrContentSchema }),
  z.looseObject({
    role: z.literal("assistant"),
    content: z.array(z.discriminatedUnion("type", [text, thinking, toolCall])),
    usage: z.looseObject({ cost: z.looseObject({}) }),
  }),
  z.looseObject({
    role: z.literal("toolResult"),
    toolCallId: z.string(),
    content: contentSchema,
    card: z.lazy(() => toolCardSchema).optional(),
  }),
  z.looseObject({ role: z.literal("compactionSummary"), summary: z.string() }),
]) as z.ZodType as Schema<Message>;

export const compactionSchema: Schema<Compaction> = z.object({
  summary: z.string().min(1),
  firstKeptEntryId: z.string(),
  tokensBefore: z.number(),
  details: z.unknown().optional(),
});

const card = z.object({
  kind: z.enum(["read", "edit", "delete", "move", "search", "execute", "think", "fetch", "other"]).optional(),
  title: z.string().optional(),
  locations: z.array(z.object({ path: z.string(), line: z.int().nonnegative().optional() })).optional(),
  diffs: z.array(z.object({ path: z.string(), oldText: z.string().optional(), newText: z.string() })).optional(),
});

export const toolCardSchema: Schema<ToolCard> = card;
export const plannedCardSchema: Schema<PlannedCard> = card.extend({ failure: z.string().optional() });

export const toolResultSchema: Schema<ToolResult> = z.object({
  content: contentSchema,
  details: z.unknown().optional(),
  structuredContent: z.unknown().optional(),
  isError: z.boolean().optional(),
  card: toolCardSchema.optional(),
  appended: z.string().optional(),
  terminate: z.boolean().optional(),
});
