import * as z from "zod";
import type { Content } from "../data/messages.ts";
import { modelNameSchema } from "../data/model-name.ts";
import { contentSchema } from "../data/schemas.ts";
import type { ToolParameters } from "../data/tool.ts";

export const promptSchema: z.ZodType<Content[], string | Content[]> = z
  .union(
    [z.string().transform((text): Content[] => [{ type: "text", text }]), contentSchema],
    "expected text or content",
  )
  .refine((content) => content.some((part) => part.type === "image" || part.text.trim() !== ""), "it is empty");

/** The checks of `AskOptions`. */
export const askFields: {
  system: z.ZodOptional<z.ZodString>;
  model: z.ZodOptional<typeof modelNameSchema>;
  schema: z.ZodOptional<z.ZodType<ToolParameters>>;
  signal: z.ZodOptional<z.ZodType<AbortSignal>>;
} = {
  system: z.string().optional(),
  model: modelNameSchema.optional(),
  schema: z
    .custom<ToolParameters>((value) => Object(value) === value, "expected a zod schema or JSON Schema")
    .optional(),
  signal: z.instanceof(AbortSignal).optional(),
};
