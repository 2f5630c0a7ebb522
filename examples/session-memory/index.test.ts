import { createTestHost } from "@pi-host/core/testing";
import { expect, test } from "vitest";
import { activate } from "./index.ts";

const said = (role, text) => ({ type: "message", message: { role, content: [{ type: "text", text }] } });

test("it finds the paragraphs that hold all the words, and not tools' results", async () => {
  const entries = [
    said("user", "Which database?"),
    said("toolResult", "postgres database"),
    said("assistant", "I looked.\n\nThe database is Postgres."),
  ];
  await using host = createTestHost({ sessions: [{ id: "old", title: "Storage", entries }] });
  await host.activate(activate);
  const search = async (words) => (await host.callTool("search_sessions", { words })).text;

  expect(await search("postgres DATABASE")).toMatch(/^[\d-]{10}, Storage: The database is Postgres\.$/);
  expect(await search("redis")).toBe("Nothing was found.");
});
