import assert from "node:assert/strict";
import { test } from "node:test";
import { createTestHost } from "@pi-host/core/testing";
import { activate } from "../src/index.ts";

test("count_words counts the words", async (t) => {
  const host = createTestHost();
  t.after(() => host.close());
  await host.activate(activate);

  const { text } = await host.callTool("count_words", { text: "one two  three" });

  assert.equal(text, "Words: 3");
});
