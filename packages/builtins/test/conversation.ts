import { PNG } from "./support.ts";

const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0.0125 };
const usage = { input: 1200, output: 30, cacheRead: 500, cacheWrite: 0, totalTokens: 1730, cost };

export const user = (content) => ({ type: "message", message: { role: "user", content } });
export const answer = (content, rest) => ({
  type: "message",
  message: { role: "assistant", model: "qwen", content, usage, stopReason: "stop", ...rest },
});
export const call = (id, name, input) => ({ type: "toolCall", id, name, arguments: input });
export const result = (toolCallId, text, { title, isError = false } = {}) => ({
  type: "message",
  message: { role: "toolResult", toolCallId, content: [{ type: "text", text }], isError },
  card: { title },
});
export const image = { type: "image", mimeType: "image/png", data: PNG.toString("base64") };

/** Gives entries their place in a log. */
export const logOf = (...bodies) =>
  bodies.map((body, index) => ({ ...body, id: `e${index}`, parentId: null, timestamp: "2026-01-02T03:04:05.000Z" }));
