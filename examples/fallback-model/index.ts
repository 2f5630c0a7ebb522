import type { ExtensionAPI } from "@pi-host/core";
import * as z from "zod";

export function activate(pi: ExtensionAPI): void {
  const { models } = pi.settings(z.object({ models: z.array(z.string()).default(["openai/gpt-5"]) }));

  pi.on("model_error", ({ model, status }) => {
    // Any other status is about the request or the key, and the user should see it.
    const isOutage = status === undefined || status === 429 || status >= 500;
    if (!isOutage) return;
    // The session's own model is not in the list, so the first comes after it.
    return { model: models[models.indexOf(`${model.provider}/${model.id}`) + 1] };
  });
}
