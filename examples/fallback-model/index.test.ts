import { createTestHost } from "@pi-host/core/testing";
import { expect, test } from "vitest";
import { activate } from "./index.ts";

test.each([
  ["main", 529, "b/first"],
  ["main", undefined, "b/first"],
  ["first", 429, "b/second"],
  ["second", 500, undefined],
  ["main", 401, undefined],
])("after %s fails with %s, the request goes to %s", async (id, status, next) => {
  await using host = createTestHost({ settings: { models: ["b/first", "b/second"] } });
  await host.activate(activate);
  const event = await host.fire("model_error", { model: { provider: "b", id }, status, message: "No", attempt: 1 });
  expect(event.fallback).toBe(next);
});
