import * as z from "zod";
import type { ConversationAPI } from "../api/conversation.ts";
import type { OutgoingMessage } from "../bridge.ts";
import { customMessageSchema, textOrContentSchema } from "../data/schemas.ts";
import { offering } from "../host/context.ts";
import type { Extension } from "../host/extension.ts";
import type { Registries } from "../host/registries.ts";
import { check, expectArgument } from "../support/schema.ts";
import { oneLine } from "../support/text.ts";

const MAX_TITLE_LENGTH = 200;

const delivery = z.enum(["steer", "followUp", "nextTurn"]).default("steer");
const queueMode = z.enum(["all", "one-at-a-time"]);
const optionChanges = z
  .strictObject({ autoCompact: z.boolean(), steeringMode: queueMode, followUpMode: queueMode })
  .partial();

/** The members that read and write the conversation. Once the extension has ended, its writes are dropped. */
export function conversationMembers(extension: Extension, { hooks, sections }: Registries): ConversationAPI {
  const { lifetime, session } = extension;
  const { bridge } = session;
  const send = (message: OutgoingMessage["message"], when: unknown, triggerTurn: boolean): void => {
    const deliverAs = check(delivery, when, "invalid_argument", "deliverAs");
    if (!lifetime.ended) offering(bridge, "send").send({ message, deliverAs, triggerTurn });
  };

  return {
    sessionId: bridge.sessionId,

    addPromptSection: (id, text) => lifetime.own(() => sections.add({ extension, id, text })),

    sendMessage(input, options) {
      const { display = false, ...fields } = check(customMessageSchema, input, "invalid_argument", "sendMessage");
      send({ role: "custom", ...fields, display, timestamp: Date.now() }, options?.deliverAs, !!options?.triggerTurn);
    },
    sendUserMessage(input, options) {
      const content = check(textOrContentSchema, input, "invalid_argument", "sendUserMessage");
      send({ role: "user", content, timestamp: Date.now() }, options?.deliverAs, true);
    },

    appendEntry(customType, data) {
      expectArgument(typeof customType === "string" && customType !== "", "appendEntry takes a type name first");
      if (!lifetime.ended) offering(bridge, "appendEntry").appendEntry(customType, data);
    },

    getSessionName: () => bridge.session?.getSessionName(),
    setSessionName(name) {
      expectArgument(typeof name === "string" && oneLine(name) !== "", "A session's name must not be blank");
      if (!lifetime.ended) offering(bridge, "setSessionName").setSessionName(oneLine(name, MAX_TITLE_LENGTH));
    },

    getSessionOptions: () => ({ ...offering(bridge, "getSessionOptions").getSessionOptions() }),
    setSessionOptions(input) {
      const changes = check(optionChanges, input, "invalid_argument", "setSessionOptions");
      if (!lifetime.ended) offering(bridge, "setSessionOptions").setSessionOptions(changes);
    },

    async discoverResources() {
      const event = { cwd: bridge.cwd, skillPaths: [], promptPaths: [], ...bridge.packagedResources?.() };
      const { skillPaths, promptPaths } = await hooks.fire("resources_discover", event, { signal: lifetime.signal });
      return { skillPaths, promptPaths };
    },
  };
}
