import * as z from "zod";
import type { ConversationAPI } from "../api/conversation.ts";
import type { ConversationBridge, OutgoingMessage } from "../bridge/harness-bridge.ts";
import { customMessageSchema, textOrContentSchema } from "../data/schemas.ts";
import type { Extension } from "../host/extension.ts";
import { currentInvocation } from "../host/invocation.ts";
import { offering } from "../host/offering.ts";
import type { Registries } from "../registries/registries.ts";
import { copyData } from "../support/plain-data.ts";
import { check, expectArgument } from "../support/schema.ts";
import { oneLine } from "../support/text.ts";

const MAX_TITLE_LENGTH = 200;
const MAX_PLAN_ITEMS = 200;
const MAX_PLAN_ITEM_LENGTH = 1_000;

const planItem = z.object({
  content: z.string().trim().min(1),
  status: z.enum(["pending", "in_progress", "completed"]),
  priority: z.enum(["high", "medium", "low"]).optional(),
});
const planSchema = z.array(planItem).max(MAX_PLAN_ITEMS);
const delivery = z.enum(["steer", "followUp", "nextTurn"]).default("steer");
const queueMode = z.enum(["all", "one-at-a-time"]);
const optionChanges = z
  .strictObject({ autoCompact: z.boolean(), steeringMode: queueMode, followUpMode: queueMode })
  .partial();

/** The members that read and write the conversation. Once the extension has ended, its writes are dropped. */
export function conversationMembers(extension: Extension, { hooks, sections }: Registries): ConversationAPI {
  const { lifetime, session } = extension;
  const { bridge } = session;
  /** A write cannot be taken back, so one made during activation waits for its success. */
  const write = (act: (conversation: ConversationBridge) => void): void => {
    if (lifetime.ended) return;
    const conversation = offering(bridge, "conversation");
    extension.afterActivation((succeeded) => succeeded && act(conversation));
  };
  const send = (message: OutgoingMessage["message"], when: unknown, triggerTurn: boolean): void => {
    const deliverAs = check(delivery, when, "invalid_argument", "deliverAs");
    write((conversation) => conversation.send({ message, deliverAs, triggerTurn }, extension.identity));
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

    holdRun(label) {
      expectArgument(typeof label === "string" && oneLine(label) !== "", "holdRun takes a label for the user");
      if (currentInvocation()?.origin.child) return () => {};
      return lifetime.own(() => bridge.conversation?.holdRun(oneLine(session.forUser(label), MAX_TITLE_LENGTH)));
    },

    setPlan(input) {
      const items = check(planSchema, input, "invalid_argument", "setPlan").map((item) => ({
        ...item,
        content: oneLine(session.forUser(item.content), MAX_PLAN_ITEM_LENGTH),
      }));
      write((conversation) => conversation.setPlan(items));
    },

    appendEntry(customType, data) {
      expectArgument(typeof customType === "string" && customType !== "", "appendEntry takes a type name first");
      const snapshot = copyData(data);
      write((conversation) => conversation.appendEntry(customType, snapshot));
    },

    getSessionName: () => bridge.conversation?.sessionManager.getSessionName(),
    setSessionName(name) {
      expectArgument(typeof name === "string" && oneLine(name) !== "", "A session's name must not be blank");
      write((conversation) => conversation.setSessionName(oneLine(name, MAX_TITLE_LENGTH)));
    },

    getSessionOptions: () => ({ ...offering(bridge, "conversation").getSessionOptions() }),
    setSessionOptions(input) {
      const changes = check(optionChanges, input, "invalid_argument", "setSessionOptions");
      write((conversation) => conversation.setSessionOptions(changes));
    },

    listSessions: async () => (await bridge.environment?.listSessions()) ?? [],
    async readSession(id) {
      const entries = await bridge.environment?.readSession(String(id));
      expectArgument(entries !== undefined, `This project has no session "${oneLine(String(id), MAX_TITLE_LENGTH)}"`);
      return entries;
    },

    async discoverResources() {
      const event = { cwd: bridge.cwd, skillPaths: [], promptPaths: [], ...bridge.environment?.packagedResources() };
      const { skillPaths, promptPaths, agentPaths } = await hooks.fire("resources_discover", event, {
        signal: lifetime.signal,
      });
      return { skillPaths, promptPaths, ...(agentPaths?.length && { agentPaths }) };
    },
  };
}
