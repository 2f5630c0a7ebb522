/** What the model answers: text in chunks, or one tool call. */
export type Answer = { readonly chunks: readonly string[] } | { readonly call: Call };

interface Call {
  readonly id: string;
  readonly name: string;
  /** The Responses format groups tools, and has some that take plain text. */
  readonly namespace?: string;
  readonly input: object | string;
}

/** In tokens. `cached` is a part of `input`. */
export interface Usage {
  readonly input: number;
  readonly cached: number;
  readonly output: number;
}

export interface Tool {
  readonly name?: string;
  readonly function?: { readonly name: string };
  readonly defer_loading?: boolean;
  /** Of a namespace. */
  readonly tools?: readonly Tool[];
}

interface Part {
  readonly text?: string;
  readonly tool_use_id?: string;
  readonly content?: Content;
}

type Content = string | readonly Part[] | null;

/** The fields that the model reads, of OpenAI's chat format and of Anthropic's. */
export interface RequestBody {
  readonly messages: readonly { readonly content?: Content; readonly tool_call_id?: string }[];
  readonly system?: Content;
  readonly tools?: readonly Tool[];
}

interface ResponsesBody {
  readonly instructions?: string;
  readonly tools?: readonly Tool[];
  readonly input: readonly {
    readonly id?: string;
    readonly call_id?: string;
    readonly content?: Content;
    readonly output?: Content;
    readonly tools?: readonly Tool[];
  }[];
  readonly text?: { readonly format?: object };
}

/** A request in the Responses format, in the fields of the others. */
export function fromResponses({ instructions, tools = [], input, text }: ResponsesBody): RequestBody {
  const messages = input
    .filter((item) => !item.tools)
    // An item's id is for the provider's records, and no part of the prompt.
    .map(({ id: _, output, ...item }) =>
      output === undefined ? item : { tool_call_id: item.call_id, content: output },
    );
  // Codex declares tools even when it asks for a title, which is the only answer that it wants in a fixed form.
  const declared = text?.format ? [] : [...tools, ...input.flatMap((item) => item.tools ?? [])];
  return { system: instructions, tools: declared, messages };
}

export function textOf(content: Content | undefined): string {
  return typeof content === "string" ? content : (content ?? []).map(({ text }) => text ?? "").join("");
}

export function toolsOf({ tools = [] }: RequestBody): Pick<Call, "name" | "namespace">[] {
  return tools.flatMap((tool) => {
    const name = tool.function?.name ?? tool.name ?? "";
    return tool.tools?.map((inner) => ({ name: inner.name ?? "", namespace: name })) ?? { name };
  });
}

/** A tool whose name ends so and that a message of pi-host's defines, and whether it does so only in words. */
export function lateToolOf({ messages }: RequestBody, ending: string): { name: string; inWords: boolean } | undefined {
  const definition = new RegExp(String.raw`"name(\\?)":\\?"([\w-]*${ending})\\?",\\?"description`);
  const [, backslash, name] = definition.exec(JSON.stringify(messages)) ?? [];
  return name ? { name, inWords: backslash !== "" } : undefined;
}

export function resultOf({ messages }: RequestBody, callId: string): string | undefined {
  for (const { content, tool_call_id } of messages.toReversed()) {
    if (tool_call_id === callId) return textOf(content);
    const result = typeof content === "string" ? undefined : content?.find((part) => part.tool_use_id === callId);
    if (result) return textOf(result.content);
  }
  return undefined;
}

export function openAiEvents(answer: Answer, { input: inputTokens, cached, output }: Usage): string[] {
  const chunk = (delta: object, finish_reason: string | null = null, usage?: object): string => {
    const choices = [{ index: 0, delta, finish_reason }];
    return `data: ${JSON.stringify({ id: "chatcmpl-1", object: "chat.completion.chunk", model: "instant", choices, usage })}\n\n`;
  };
  const usage = {
    prompt_tokens: inputTokens,
    prompt_tokens_details: { cached_tokens: cached },
    completion_tokens: output,
    total_tokens: inputTokens + output,
  };
  const end = (reason: string): string => `${chunk({}, reason, usage)}data: [DONE]\n\n`;
  if ("chunks" in answer)
    return [...answer.chunks.map((content) => chunk({ role: "assistant", content })), end("stop")];
  const { id, name, input } = answer.call;
  const call = { index: 0, id, type: "function", function: { name, arguments: JSON.stringify(input) } };
  return [chunk({ role: "assistant", tool_calls: [call] }), end("tool_calls")];
}

function event(type: string, fields: object = {}): string {
  return `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
}

export function responsesEvents(answer: Answer, { input, cached, output }: Usage): string[] {
  const usage = {
    input_tokens: input,
    input_tokens_details: { cached_tokens: cached },
    output_tokens: output,
    total_tokens: input + output,
  };
  const response = { id: `resp_${crypto.randomUUID()}`, usage };
  const end = (item: object): string[] => [
    event("response.output_item.done", { item }),
    event("response.completed", { response }),
  ];
  if ("call" in answer) {
    const { id: call_id, input, ...tool } = answer.call;
    if (typeof input === "string") return end({ type: "custom_tool_call", call_id, ...tool, input });
    return end({ type: "function_call", call_id, ...tool, arguments: JSON.stringify(input) });
  }
  const item = { type: "message", id: `msg_${crypto.randomUUID()}`, role: "assistant", content: [] };
  return [
    event("response.output_item.added", { item }),
    ...answer.chunks.map((delta) => event("response.output_text.delta", { delta })),
    ...end({ ...item, content: [{ type: "output_text", text: answer.chunks.join("") }] }),
  ];
}

export function anthropicEvents(answer: Answer, { input, cached, output }: Usage): string[] {
  const [block, deltas, stop_reason] =
    "chunks" in answer
      ? [{ type: "text", text: "" }, answer.chunks.map((text) => ({ type: "text_delta", text })), "end_turn"]
      : [
          { type: "tool_use", ...answer.call, input: {} },
          [{ type: "input_json_delta", partial_json: JSON.stringify(answer.call.input) }],
          "tool_use",
        ];
  const usage = {
    input_tokens: 0,
    cache_creation_input_tokens: input - cached,
    cache_read_input_tokens: cached,
    output_tokens: output,
  };
  const message = {
    id: `msg_${crypto.randomUUID()}`,
    type: "message",
    role: "assistant",
    model: "instant",
    content: [],
    usage,
  };
  return [
    event("message_start", { message }),
    event("content_block_start", { index: 0, content_block: block }),
    ...deltas.map((delta) => event("content_block_delta", { index: 0, delta })),
    event("content_block_stop", { index: 0 }),
    event("message_delta", { delta: { stop_reason }, usage }),
    event("message_stop"),
  ];
}
