import type { TestAgent, TestAgentOptions } from "@pi-host/harness/testing";

/** What a folder from `ext init` gets as `@pi-host/harness/testing`. The import shares the command's own chunks. */
export async function createTestAgent(options?: TestAgentOptions): Promise<TestAgent> {
  return (await import("@pi-host/harness/testing")).createTestAgent(options);
}
