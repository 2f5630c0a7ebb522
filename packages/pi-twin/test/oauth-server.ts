import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** An MCP server on loopback with one tool, behind an OAuth server that lets everyone in. Resolves to its address. */
export async function startOAuthServer() {
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, origin);
    const body = await text(request);
    const json = (value) => response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(value));
    if (url.pathname.startsWith("/.well-known/oauth-protected-resource")) {
      return json({ resource: `${origin}/mcp`, authorization_servers: [origin] });
    }
    if (url.pathname === "/.well-known/oauth-authorization-server") {
      return json({
        issuer: origin,
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        registration_endpoint: `${origin}/register`,
        response_types_supported: ["code"],
        code_challenge_methods_supported: ["S256"],
      });
    }
    if (url.pathname === "/register") return json({ ...JSON.parse(body), client_id: "client" });
    if (url.pathname === "/token") return json({ access_token: "granted", token_type: "Bearer", expires_in: 3600 });
    if (url.pathname === "/authorize") {
      const location = `${url.searchParams.get("redirect_uri")}?code=code&state=${url.searchParams.get("state")}`;
      return response.writeHead(302, { location }).end();
    }
    if (request.headers.authorization !== "Bearer granted") return response.writeHead(401).end();
    if (request.method !== "POST") return response.writeHead(405).end();

    const { id, method, params } = JSON.parse(body);
    const results = {
      initialize: { ...params, capabilities: { tools: {} }, serverInfo: { name: "private", version: "1" } },
      "tools/list": { tools: [{ name: "peek", inputSchema: { type: "object" } }] },
      "tools/call": { content: [{ type: "text", text: "let in" }] },
    };
    return id === undefined ? response.writeHead(202).end() : json({ jsonrpc: "2.0", id, result: results[method] });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => void server.close().closeAllConnections());
  return `${origin}/mcp`;
}
