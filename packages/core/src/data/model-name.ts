import * as z from "zod";

/** Gives `provider/id`. */
export const modelNameSchema: z.ZodType<string, string | { provider: string; id: string }> = z.union(
  [
    z.string().trim().min(1),
    z.object({ provider: z.string(), id: z.string() }).transform((m) => `${m.provider}/${m.id}`),
  ],
  'a model is "provider/id" or a ModelInfo',
);
