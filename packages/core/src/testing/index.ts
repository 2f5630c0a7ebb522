export type { DialogAnswer, DialogRecord } from "./memory-bridge.ts";
export { createTestHost, type TestHost, type TestHostOptions, type TestToolOutcome } from "./test-host.ts";
