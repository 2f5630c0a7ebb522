import * as z from "zod";
import { modelNameSchema } from "../../data/model-name.ts";
import { messageSchema } from "../../data/schemas.ts";
import { PiHostError } from "../../errors.ts";
import type * as Events from "../events.ts";
import { observe, transform } from "./row.ts";

/** The hooks about model requests and messages. */
export const messageRows = {
  /**
   * @keywords history, filter, prune, trim, old
   * @tasks change the messages that the model sees; remove messages from a model request; hide a message from the model
   * @example
   * pi.on("context", ({ messages }) => ({ messages: messages.filter(({ role }) => role !== "custom") }));
   */
  context: transform<Events.MessagesEvent>(
    "The messages of the next model request. Changes hold for that request only; the log keeps the originals.",
  )(z.object({ messages: z.array(messageSchema).optional() }), { children: "always", host: { conceals: "before" } }),

  /**
   * @keywords payload, raw, sampling, parameters, max_tokens
   * @tasks see or change what is sent to the provider
   * @example
   * pi.on("before_provider_request", ({ payload }) => ({ ...(payload as object), top_p: 0.9 }));
   */
  before_provider_request: transform<Events.ProviderRequestEvent>(
    "The body of the next model request, in the provider's format. Return a new body to replace it.",
  )(z.looseObject({}) as z.ZodType<unknown, object>, {
    children: "always",
    host: { conceals: "before" },
    fold: (event, payload) => ({ ...event, payload }),
  }),

  /**
   * @keywords HTTP, gateway
   * @tasks add a header to model requests
   * @example
   * pi.on("before_provider_headers", ({ headers }) => ({ headers: { ...headers, "x-team": "docs" } }));
   */
  before_provider_headers: transform<Events.ProviderHeadersEvent>(
    "The HTTP headers of the next model request. Return `headers` to replace them.",
  )(z.object({ headers: z.record(z.string(), z.string().nullable()).optional() }), {
    children: "always",
    host: { conceals: "both" },
  }),

  /**
   * @keywords fallback, failover, backup, outage, overloaded, unavailable
   * @tasks fall back to another model when the provider fails; react to a failed model request
   * @example
   * pi.on("model_error", ({ status }) => (status === 429 ? { model: "local/small" } : undefined));
   */
  model_error: transform<Events.ModelErrorEvent>(
    "A model request has failed, and will be retried or given up. Return `model` to send this one request to another model at once. A context that is too long is compacted instead.",
  )(z.object({ model: modelNameSchema.optional() }), {
    children: "always",
    fold: (event, { model }) => (model ? { ...event, fallback: modelNameSchema.parse(model) } : event),
    stops: ({ fallback }) => fallback !== undefined,
  }),

  /**
   * @keywords HTTP, quota
   * @tasks read the provider's rate limit headers
   * @example
   * pi.on("after_provider_response", ({ headers }) => pi.log.info(headers["x-request-id"] ?? "no id"));
   */
  after_provider_response: observe<Events.ProviderResponseEvent>(
    "The provider has sent its status and headers. The answer comes next.",
    { children: "always" },
  ),

  /**
   * @keywords raw, SSE
   * @tasks inspect the provider's raw events
   * @example
   * pi.on("provider_stream_event", ({ data }) => pi.log.debug(JSON.stringify(data)));
   */
  provider_stream_event: observe<Events.ProviderStreamEvent>("The provider has sent a raw event of its answer.", {
    children: "on request",
    streaming: true,
  }),

  /**
   * @keywords new
   * @tasks notice each new message
   * @example
   * pi.on("message_start", ({ message }) => pi.log.debug(message.role));
   */
  message_start: observe<Events.MessageEvent>("A message from the user, the model, a tool or an extension begins.", {
    children: "on request",
    host: { span: "start" },
  }),

  /**
   * @keywords stream, delta, chunk, live, thinking
   * @tasks follow the answer as it is written
   * @example
   * pi.on("message_update", ({ assistantMessageEvent }) => pi.log.debug(assistantMessageEvent.delta ?? ""));
   */
  message_update: observe<Events.MessageUpdateEvent>("The model's answer has grown.", {
    children: "on request",
    streaming: true,
  }),

  /**
   * @keywords response, answer, postprocess, assistant
   * @tasks change the model's answer before it is saved
   * @example
   * pi.on("message_end", ({ message }) => {
   *   if (message.role === "assistant" && message.stopReason === "length") pi.notify("The answer was cut off");
   * });
   */
  message_end: transform<Events.MessageEvent>(
    "A message is complete and about to be stored. Return one of the same role to replace it. A tool's result is still whole, and has its `card`.",
  )(z.object({ message: messageSchema.optional() }), {
    children: "always",
    host: { conceals: "before" },
    fold: (event, { message = event.message }) => {
      const { role } = event.message;
      if (message.role !== role) throw new PiHostError("invalid_result", `the message must keep the role ${role}`);
      return { ...event, message };
    },
  }),
};
