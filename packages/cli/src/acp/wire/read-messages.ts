import { type AnyMessage, RequestError } from "@agentclientprotocol/sdk";

const NEWLINE = 0x0a;

/** How much of each end of an overlong line is kept, to find its id. */
const EDGE_BYTES = 512;
const ID = String.raw`"id"\s*:\s*(0|-?[1-9]\d*|"[\w .:/-]*")`;
const ENVELOPE_FIELD = String.raw`"(?:jsonrpc|method)"\s*:\s*"[^"]*"`;
const LEADING_ID = new RegExp(String.raw`^\s*\{\s*(?:${ENVELOPE_FIELD}\s*,\s*)*${ID}`);
const TRAILING_ID = new RegExp(String.raw`${ID}\s*(?:,\s*${ENVELOPE_FIELD}\s*)*\}\s*$`);
const RESPONSE = /^\s*\{[^{[]*"(?:result|error)"\s*:/;

type Line = { text: string } | { head: string; tail: string };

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
    if ("head" in line) {
      const id = JSON.parse((LEADING_ID.exec(line.head) ?? TRAILING_ID.exec(line.tail))?.[1] ?? "null");
      const error = RequestError.invalidRequest(undefined, `a message may be at most ${maxBytes / 2 ** 20} MiB`);
      const response = { jsonrpc: "2.0", id, ...error.toResult() } as const;
      // An overlong response fails the request of ours that waits for it.
      if (RESPONSE.test(line.head)) yield response;
      else refuse(response);
    } else if (line.text) {
      try {
        yield JSON.parse(line.text);
      } catch {
        // Not the parser's message, which quotes the line and so perhaps a token.
        refuse({ jsonrpc: "2.0", id: null, ...RequestError.parseError(undefined, "the line is not JSON").toResult() });
      }
    }
  }
}

async function* readLines(input: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<Line> {
  let parts: Buffer[] = [];
  let size = 0;
  let head: string | undefined;

  function add(part: Buffer): void {
    parts.push(part);
    size += part.length;
    if (size <= maxBytes) return;
    const bytes = Buffer.concat(parts);
    head ??= bytes.toString("utf8", 0, EDGE_BYTES);
    parts = [bytes.subarray(-EDGE_BYTES)];
  }

  function take(): Line {
    const text = Buffer.concat(parts).toString().trim();
    const line = head === undefined ? { text } : { head, tail: text };
    [parts, size, head] = [[], 0, undefined];
    return line;
  }

  for await (let chunk of input) {
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
      add(chunk.subarray(0, end));
      chunk = chunk.subarray(end + 1);
      yield take();
    }
    add(chunk);
  }
  yield take();
}
