// The least server on the official SDK: one tool, whose answer proves that it ran.
import { createHash } from "node:crypto";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

serveStdio(() => {
  const server = new McpServer({ name: "bench", version: "1.0.0" });
  server.registerTool(
    "digest",
    { description: "Hashes a text.", inputSchema: z.object({ text: z.string() }) },
    ({ text }) => ({
      content: [{ type: "text", text: createHash("sha256").update(text).digest("hex") }],
    }),
  );
  return server;
});
