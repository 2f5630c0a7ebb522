import { chunksOf, PAUSE, partsOf, textOf, type WireFormat } from "./types.ts";

const isSystem = ({ role }) => role === "system" || role === "developer";

function readImage({ image_url }) {
  const [, mimeType, data] = /^data:(.*?);base64,(.*)$/s.exec(image_url.url) ?? [];
  return { mimeType, data };
}

const event = (fields: object) =>
  `data: ${JSON.stringify({ id: "chatcmpl-1", object: "chat.completion.chunk", ...fields })}\n\n`;
const delta = (fields: object, finish_reason = null) =>
  event({ choices: [{ index: 0, delta: fields, finish_reason }] });

/** The messages as they were before they were made to alternate, which is how a model reads them. */
export function unjoined(messages) {
  return messages.flatMap((message) => {
    if (message.role === "assistant" && message.content === "I have the results.") return [];
    if (message.role !== "user" || typeof message.content === "string") return message;
    const groups = [[]];
    for (const [index, part] of message.content.entries()) {
      if (index > 0 && part.text?.startsWith("\n\n")) groups.push([{ ...part, text: part.text.slice(2) }]);
      else groups.at(-1).push(part);
    }
    return groups.map((content) => ({ role: "user", content }));
  });
}

/** OpenAI's chat completions. */
export const openai: WireFormat = {
  read: ({ messages, tools = [] }) => ({
    system: messages
      .filter(isSystem)
      .map(({ content }) => textOf(content))
      .join("\n"),
    messages: messages
      .filter((message) => !isSystem(message))
      .map(({ role, content, tool_calls = [], tool_call_id }) => ({
        role,
        text: textOf(content),
        images: partsOf(content)
          .filter(({ type }) => type === "image_url")
          .map(readImage),
        calls: tool_calls.map(({ id, function: call }) => ({ id, name: call.name, args: JSON.parse(call.arguments) })),
        toolCallId: tool_call_id,
      })),
    tools: tools.map(({ function: { name, description, parameters } }) => ({ name, description, schema: parameters })),
  }),

  *write({ text, thought, calls = [], length, refusal, usage }) {
    yield delta({ role: "assistant" });
    for (const chunk of chunksOf(thought)) yield delta({ reasoning_content: chunk });
    for (const chunk of chunksOf(text)) yield delta({ content: chunk });
    yield PAUSE;
    for (const [index, { id, name, args = {} }] of calls.entries()) {
      yield delta({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] });
      yield delta({ tool_calls: [{ index, function: { arguments: JSON.stringify(args) } }] });
    }
    yield delta({}, refusal ? "content_filter" : length ? "length" : calls.length > 0 ? "tool_calls" : "stop");
    const { input, output } = usage;
    yield event({
      choices: [],
      usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
    });
    yield "data: [DONE]\n\n";
  },
};
