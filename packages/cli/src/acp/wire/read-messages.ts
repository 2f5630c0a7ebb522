import { type AnyMessage, RequestError } from "@agentclientprotocol/sdk";
import { LineSplitter, type OverlongLine } from "@pi-host/support/lines";
import { formatBytes } from "@pi-host/support/text";

const ID = String.raw`"id"\s*:\s*(0|-?[1-9]\d*|"[\w .:/-]*")`;
const ENVELOPE_FIELD = String.raw`"(?:jsonrpc|method)"\s*:\s*"[^"]*"`;
const LEADING_ID = new RegExp(String.raw`^\s*\{\s*(?:${ENVELOPE_FIELD}\s*,\s*)*${ID}`);
const TRAILING_ID = new RegExp(String.raw`${ID}\s*(?:,\s*${ENVELOPE_FIELD}\s*)*\}\s*$`);
const RESPONSE = /^\s*\{[^{[]*"(?:result|error)"\s*:/;

/**
 * The client's messages, one a line. A line that cannot be read is answered through `refuse` and the next one is
 * served; the SDK's own reader would close the connection on an overlong one.
 */
export async function* readMessages(
  input: AsyncIterable<Buffer>,
  maxBytes: number,
  refuse: (response: AnyMessage) => void,
): AsyncGenerator<AnyMessage> {
  for await (const line of readLines(input, maxBytes)) {
    if (typeof line !== "string") {
      const id = JSON.parse((LEADING_ID.exec(line.head) ?? TRAILING_ID.exec(line.tail))?.[1] ?? "null");
      const error = RequestError.invalidRequest(undefined, `a message may be at most ${formatBytes(maxBytes)}`);
      const response = { jsonrpc: "2.0", id, ...error.toResult() } as const;
      // An overlong response fails the request of ours that waits for it.
      if (RESPONSE.test(line.head)) yield response;
      else refuse(response);
    } else if (line.trim()) {
      try {
        yield JSON.parse(line.trim());
      } catch {
        // Not the parser's message, which quotes the line and so perhaps a token.
        refuse({ jsonrpc: "2.0", id: null, ...RequestError.parseError(undefined, "the line is not JSON").toResult() });
      }
    }
  }
}

async function* readLines(input: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<string | OverlongLine> {
  const splitter = new LineSplitter(maxBytes);
  for await (const chunk of input) yield* splitter.push(chunk);
  yield* splitter.end();
}
