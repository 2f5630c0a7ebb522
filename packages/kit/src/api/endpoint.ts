export const LOOPBACK = "127.0.0.1";
export const DEFAULT_PORT = 7777;
export const ENDPOINT_PATH = "/mcp";

export function endpointUrl(port: number): string {
  return `http://${LOOPBACK}:${port}${ENDPOINT_PATH}`;
}
