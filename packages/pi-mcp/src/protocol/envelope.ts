import { type Json, recordOf, textOf } from "../support/json.ts";

const INTERNAL_ERROR = -32_603;
const CARRIED = "pi-mcp/response";

/** A server's request or notification, with only the fields that the client accepts. */
export function mendRequest({ id, method, params }: Json): Json {
  return { jsonrpc: "2.0", ...(id != null && { id }), method, params: params ?? undefined };
}

export function mendError(error: unknown): { code: number; message: string; data: unknown } {
  const { code, message, data } = recordOf(error);
  return {
    code: Number.isInteger(code) ? Number(code) : INTERNAL_ERROR,
    message: textOf(message) ?? textOf(error) ?? JSON.stringify(error),
    data,
  };
}

/** Puts any response inside a valid one, to pass the check of an HTTP transport. */
export function carry(response: Json): Json {
  return { jsonrpc: "2.0", id: response.id ?? "", result: { [CARRIED]: response } };
}

/** The message as it was before `carry`. */
export function uncarry(message: Json): Json {
  return recordOf(recordOf(message.result)[CARRIED] ?? message);
}
