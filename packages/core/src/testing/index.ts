export type { BridgeMembers, DialogAnswer, DialogRecord } from "./memory-bridge.ts";
export type { ModelAnswer, ModelQuestion, ModelReply } from "./scripted-model.ts";
export { createTestHost, type TestHost, type TestHostOptions, type TestToolOutcome } from "./test-host.ts";
