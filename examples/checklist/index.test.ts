import { createTestHost } from "@pi-host/core/testing";
import { expect, test } from "vitest";
import { activate } from "./index.ts";

test("the model's list is still there in a resumed session", async () => {
  await using host = createTestHost();
  await host.activate(activate);
  expect((await host.callTool("checklist")).text).toBe("There are no tasks.");
  await host.callTool("checklist", { items: [{ task: "Read", done: false }] });
  await host.callTool("checklist", { items: [{ task: "Read", done: true }] });

  await using resumed = createTestHost({ entries: host.entries });
  await resumed.activate(activate);
  await resumed.runCommand("checklist");

  expect(resumed.replies).toEqual(["- [x] Read"]);
});
