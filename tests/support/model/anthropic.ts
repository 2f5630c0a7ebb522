import { chunksOf, type ModelMessage, PAUSE, partsOf, textOf, type WireFormat } from "./types.ts";

const ofType = (content, wanted: string) => partsOf(content).filter(({ type }) => type === wanted);

function readMessage(role, content, toolCallId?: string): ModelMessage {
  return {
    role,
    text: textOf(content),
    images: ofType(content, "image").map(({ source }) => ({ mimeType: source.media_type, data: source.data })),
    calls: ofType(content, "tool_use").map(({ id, name, input }) => ({ id, name, args: input })),
    toolCallId,
  };
}

const event = (type: string, fields: object = {}) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;

/** Anthropic's messages. */
export const anthropic: WireFormat = {
  read: ({ system, messages, tools = [] }) => ({
    system: textOf(system),
    messages: messages.flatMap(({ role, content }) => {
      const results = ofType(content, "tool_result").map((part) => readMessage("tool", part.content, part.tool_use_id));
      const hasMore = results.length === 0 || results.length < partsOf(content).length;
      return hasMore ? [...results, readMessage(role, content)] : results;
    }),
    tools: tools.map(({ name, description, input_schema }) => ({ name, description, schema: input_schema })),
  }),

  *write({ text, thought, calls = [], length, refusal, usage }) {
    let index = 0;
    function* block(content_block: object, deltas: object[]) {
      yield event("content_block_start", { index, content_block });
      for (const delta of deltas) yield event("content_block_delta", { index, delta });
      yield event("content_block_stop", { index: index++ });
    }

    const tokens = { input_tokens: usage.input, output_tokens: 0 };
    yield event("message_start", {
      message: { id: `msg_${crypto.randomUUID()}`, type: "message", role: "assistant", content: [], usage: tokens },
    });
    if (thought) {
      yield* block({ type: "thinking", thinking: "" }, [
        ...chunksOf(thought).map((thinking) => ({ type: "thinking_delta", thinking })),
        { type: "signature_delta", signature: "signed" },
      ]);
    }
    if (text) {
      const deltas = chunksOf(text).map((chunk) => ({ type: "text_delta", text: chunk }));
      yield* block({ type: "text", text: "" }, deltas);
    }
    yield PAUSE;
    for (const { id, name, args = {} } of calls) {
      const deltas = [{ type: "input_json_delta", partial_json: JSON.stringify(args) }];
      yield* block({ type: "tool_use", id, name, input: {} }, deltas);
    }
    const stop_reason = refusal ? "refusal" : length ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn";
    yield event("message_delta", { delta: { stop_reason }, usage: { output_tokens: usage.output } });
    yield event("message_stop");
  },
};
