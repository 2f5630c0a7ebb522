// The same tool without a library, so that the server costs next to nothing. Its options add tools and faults.
import { createHash } from "node:crypto";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";

const { values: options } = parseArgs({
  options: {
    tools: { type: "string", default: "1" },
    "description-bytes": { type: "string", default: "0" },
    "schema-depth": { type: "string", default: "0" },
    prompts: { type: "string", default: "0" },
    "instruction-bytes": { type: "string", default: "0" },
    "crash-on": { type: "string" },
    /** Only marks the command line. It also makes the server a different one to the agent. */
    label: { type: "string" },
  },
});

interface Call {
  readonly text: string;
  readonly fault?: "crash" | "hang";
  /** Pads the result with text, or adds an image. */
  readonly textBytes?: number;
  readonly imageBytes?: number;
}

const prompts = Array.from({ length: Number(options.prompts) }, (_, index) => ({ name: `prompt_${index}` }));

function listTools(): object[] {
  const inputSchema = { type: "object", properties: { text: { type: "string" } }, required: ["text"] };
  let nested: object = inputSchema;
  for (let depth = Number(options["schema-depth"]); depth > 0; depth--) {
    nested = { type: "object", properties: { inner: nested } };
  }
  const fillers = Array.from({ length: Number(options.tools) - 1 }, (_, index) => ({
    name: `lookup_${index}`,
    description: `Looks up a record of kind ${index} by its key.`.padEnd(Number(options["description-bytes"]), "."),
    inputSchema: nested,
  }));
  return [{ name: "digest", description: "Hashes a text.", inputSchema }, ...fillers];
}

function callTool({ text, fault, textBytes = 0, imageBytes }: Call): object | undefined {
  if (fault === "crash") process.exit(1);
  if (fault === "hang") return undefined;
  const content: object[] = [
    { type: "text", text: createHash("sha256").update(text).digest("hex").padEnd(textBytes, ".") },
  ];
  if (imageBytes)
    content.push({ type: "image", mimeType: "image/png", data: Buffer.alloc(imageBytes).toString("base64") });
  return { content };
}

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  const send = (fields: object): boolean =>
    process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id, ...fields })}\n`);
  if (method === options["crash-on"]) process.exit(1);
  if (id === undefined) continue;
  if (method === "initialize") {
    const serverInfo = { name: "bench", version: "1.0.0" };
    const capabilities = { tools: {}, prompts: prompts.length > 0 ? {} : undefined };
    const instructions = "x".repeat(Number(options["instruction-bytes"]));
    send({ result: { protocolVersion: "2025-11-25", capabilities, serverInfo, instructions } });
  } else if (method === "tools/list") send({ result: { tools: listTools() } });
  else if (method === "prompts/list") send({ result: { prompts } });
  else if (method === "ping") send({ result: {} });
  else if (method === "tools/call") {
    const result = callTool(params.arguments);
    if (result) send({ result });
  } else send({ error: { code: -32601, message: "Method not found" } });
}
