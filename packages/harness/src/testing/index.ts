export type { TestAgentOptions, TestCallResult, TestPromptResult } from "./api.ts";
export type { RecordedCall, RecordedChild, RecordedConversation } from "./recording.ts";
export { createTestAgent, type TestAgent } from "./test-agent.ts";
export type { TestQuestion } from "./user.ts";
