import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { localhostHostValidation, localhostOriginValidation, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { errorMessage, hasErrorCode } from "@pi-host/core";
import { LIMITS } from "../limits.ts";
import { type CommandContext, interruptible, print, warn } from "../terminal.ts";
import { ENDPOINT_PATH, endpointUrl, LOOPBACK } from "./endpoint.ts";
import { serverFactory } from "./mcp-server.ts";
import { carriesToken, readToken } from "./token.ts";

function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify({ jsonrpc: "2.0", id: null, error: { code: -32000, message } }));
}

/** Lets through only a request to the endpoint that no foreign page made and that has the token, if one is set. */
function guarded(handle: RequestListener, token: string | undefined): RequestListener {
  const checks = [localhostHostValidation(), localhostOriginValidation()];
  return (request, response) => {
    if (!checks.every((passes) => passes(request, response))) return;
    if (request.url?.split("?")[0] !== ENDPOINT_PATH) return refuse(response, 404, `The endpoint is ${ENDPOINT_PATH}`);
    if (token === undefined || carriesToken(request.headers.authorization, token)) return handle(request, response);
    response.setHeader("www-authenticate", "Bearer");
    refuse(response, 401, "Send the server's token in the header Authorization: Bearer TOKEN");
  };
}

/** Serves until Ctrl-C or SIGTERM. */
export async function serveHttp(port: number, context: CommandContext): Promise<void> {
  const token = readToken();
  // Every program and every user of this machine can reach the port, so installing takes a token.
  const mcp = createMcpHandler(serverFactory(context, { mayInstall: token !== undefined }));
  const server = createServer(guarded(toNodeHandler(mcp, { maxRequestBodySize: LIMITS.messageBytes }), token));

  await once(server.listen(port, LOOPBACK), "listening").catch((error: unknown) => {
    const cause = hasErrorCode(error, "EADDRINUSE") ? "it is in use. Choose another with --port" : errorMessage(error);
    throw new Error(`Cannot listen on port ${port}: ${cause}`);
  });
  await interruptible((signal) => {
    if (token === undefined)
      warn("install_extension is off. To offer it, set PI_HOST_API_TOKEN or api.token in the settings.");
    print(`Serving ${endpointUrl((server.address() as AddressInfo).port)}`);
    return once(signal, "abort");
  });
  await mcp.close();
  server.close().closeAllConnections();
}
