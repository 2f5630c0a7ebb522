import { createTestHost } from "@pi-host/core/testing";
import { expect, test } from "vitest";
import { activate } from "./index.ts";

test("secrets leave a result's text and its data, and the rest stays", async () => {
  const token = `ghp_${"x".repeat(36)}`;
  await using host = createTestHost();
  await host.activate(activate);

  const event = await host.fire("tool_result", {
    toolCallId: "1",
    toolName: "read",
    input: {},
    isError: false,
    content: [{ type: "text", text: `TOKEN=${token}\nPORT=80\n-----BEGIN RSA PRIVATE KEY-----\ncut off` }],
    structuredContent: { env: [{ token, port: 80 }] },
  });

  expect(event.content).toEqual([{ type: "text", text: "TOKEN=[secret]\nPORT=80\n[secret]" }]);
  expect(event.structuredContent).toEqual({ env: [{ token: "[secret]", port: 80 }] });
});
