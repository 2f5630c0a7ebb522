import { expectTypeOf, test } from "vitest";
import * as z from "zod";
import {
  type ClientMcpServer,
  defineHook,
  type ExtensionAPI,
  type ExtensionHost,
  type HarnessBridge,
} from "../src/index.ts";

declare const pi: ExtensionAPI;
declare const host: ExtensionHost;
const content = [{ type: "text" as const, text: "" }];

test("a hook's name gives its event", () => {
  pi.on("tool_call", (event) => {
    expectTypeOf(event.type).toEqualTypeOf<"tool_call">();
    expectTypeOf(event.input).toEqualTypeOf<Record<string, unknown>>();
  });
  // @ts-expect-error no such hook
  pi.on("toolcall", () => {});
  // @ts-expect-error not a field of this event
  pi.on("turn_start", (event) => void event.toolName);
});

test("a handler's result must fit its hook", () => {
  pi.on("tool_call", async () => ({ block: true, reason: "no" }));
  pi.on("input", ({ text }) => (text ? { action: "transform", text } : undefined));
  // @ts-expect-error block is a boolean
  pi.on("tool_call", () => ({ block: "yes" }));
  // @ts-expect-error the field is block
  pi.on("tool_call", () => ({ blocked: true }));
  // @ts-expect-error a transform needs its text
  pi.on("input", () => ({ action: "transform" }));
  // @ts-expect-error content is a list
  pi.on("tool_result", async () => ({ content: "text" }));
  // @ts-expect-error an observer cannot block
  pi.on("tool_execution_start", () => ({ block: true }));
});

test("a tool's params come from its schema", () => {
  const parameters = z.object({ path: z.string(), limit: z.number().default(10) });
  pi.registerTool({
    name: "t",
    description: "",
    parameters,
    card: ({ path }) => ({ title: path.trim() }),
    execute(_id, params) {
      expectTypeOf(params).toEqualTypeOf<{ path: string; limit: number }>();
      // @ts-expect-error no such parameter
      params.file;
      // @ts-expect-error limit is a number
      params.limit.trim();
      return { content };
    },
  });
  pi.registerTool({
    name: "t",
    description: "",
    parameters: { type: "object" },
    execute(_id, params) {
      expectTypeOf(params).toEqualTypeOf<Record<string, unknown>>();
      return { content };
    },
  });
  // @ts-expect-error a result is not plain text
  pi.registerTool({ name: "t", description: "", parameters, execute: () => "done" });
});

test("a defined hook is typed for its caller and its handlers", async () => {
  const event = z.object({ n: z.number() });
  const count = defineHook({ name: "count", kind: "transform", event, result: event });
  const deploy = defineHook({ name: "deploy", kind: "gate", event });
  expectTypeOf(await pi.callHook(count, { n: 1 })).toEqualTypeOf<{ n: number }>();
  expectTypeOf((await pi.callHook(deploy, { n: 1 })).blocked).toEqualTypeOf<boolean>();
  pi.on(count, ({ n }) => ({ n: n + 1 }));
  // @ts-expect-error n is a number
  pi.on(count, () => ({ n: "1" }));
  // @ts-expect-error n is a number
  await pi.callHook(count, { n: "1" });
  // @ts-expect-error a transform needs a result schema
  defineHook({ name: "x", kind: "transform", event });
});

test("a host cannot call a hook with the wrong dispatcher", () => {
  void host.transform("input", { text: "", source: "rpc" });
  // @ts-expect-error input is a transform
  void host.observe("input", { text: "", source: "rpc" });
  // @ts-expect-error agent_start is observed
  void host.transform("agent_start", {});
});

test("a server's fields follow its transport, and a bridge needs three members", () => {
  expectTypeOf<Extract<ClientMcpServer, { transport: "stdio" }>>().toHaveProperty("command");
  expectTypeOf<Extract<ClientMcpServer, { transport: "stdio" }>>().not.toHaveProperty("url");
  expectTypeOf({ sessionId: "", cwd: "", notify() {} }).toExtend<HarnessBridge>();
  expectTypeOf(pi.settings(z.object({ port: z.number() }))).toEqualTypeOf<{ port: number }>();
});
