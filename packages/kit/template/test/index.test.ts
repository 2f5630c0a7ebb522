import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { createTestAgent } from "@pi-host/harness/testing";

const extensionPaths = [join(import.meta.dirname, "..")];

test("count_words counts the words, and the user is not asked", async (t) => {
  const agent = await createTestAgent({ extensionPaths });
  t.after(() => agent.close());

  const { text } = await agent.callTool("count_words", { text: "one two  three" });

  assert.equal(text, "Words: 3");
  assert.deepEqual(agent.questions, []);
});
