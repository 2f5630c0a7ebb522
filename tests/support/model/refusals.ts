import type { Conversation } from "./types.ts";

const MAX_TOOLS = 128;

/** How the bytes of each accepted image type begin. */
const IMAGE_SIGNATURES = {
  "image/png": /^\x89PNG/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8/,
  "image/webp": /^RIFF.{4}WEBP/s,
};

/** Every reason for which a hosted provider would refuse this request. */
export function* findRefusals({ tools, messages }: Conversation): Generator<string> {
  if (tools.length > MAX_TOOLS) yield `${tools.length} tools are more than ${MAX_TOOLS}`;
  const names = new Set();
  for (const { name, schema } of tools) {
    if (!/^[a-zA-Z0-9_-]{1,64}$/.test(name)) yield `illegal tool name ${name}`;
    if (names.has(name)) yield `repeated tool name ${name}`;
    names.add(name);
    const isPlain =
      schema?.type === "object" && !["anyOf", "oneOf", "allOf", "enum", "not"].some((key) => key in schema);
    if (!isPlain) yield `the schema of ${name} is not a plain object`;
  }

  let unanswered = new Set();
  for (const { role, calls, toolCallId, images } of [...messages, { role: "end", calls: [], images: [] }]) {
    if (role !== "tool") {
      for (const id of unanswered) yield `the tool call ${id} has no result`;
      unanswered = new Set(calls.map(({ id }) => id));
    } else if (!unanswered.delete(toolCallId)) {
      yield `the result ${toolCallId} follows no tool call`;
    }
    for (const { mimeType, data = "" } of images) {
      if (!IMAGE_SIGNATURES[mimeType]?.test(Buffer.from(data.slice(0, 24), "base64").toString("latin1"))) {
        yield `an image labelled ${mimeType} is not a PNG, JPEG, GIF or WebP of that type`;
      }
    }
  }
}
