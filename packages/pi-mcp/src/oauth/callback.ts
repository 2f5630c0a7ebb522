import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { hasErrorCode } from "@pi-host/core";

const PATH = "/callback";

/** The loopback address that a browser is sent back to. */
export interface Callback {
  readonly url: string;
  /** Resolves to the query of the first redirect that carries `state`. Other requests are turned away. */
  expect(state: string): Promise<URLSearchParams>;
  close(): Promise<void>;
}

/** A configured port must be free. A port that was used before is only preferred, to keep its registration. */
export async function listenForCallback(ports: { configured?: number; previous?: number }): Promise<Callback> {
  const redirect = Promise.withResolvers<URLSearchParams>();
  let expected: string | undefined;
  const server = createServer((request, response) => {
    const url = URL.parse(request.url ?? "", "http://127.0.0.1");
    const ours = url?.pathname === PATH && expected !== undefined && url.searchParams.get("state") === expected;
    response.writeHead(ours ? 200 : 400, { "content-type": "text/plain; charset=utf-8", "cache-control": "no-store" });
    response.end(
      ours ? "You can close this page and go back to pi-host." : "This is not the sign-in that is expected.",
    );
    if (ours) response.once("close", () => redirect.resolve(url.searchParams));
  });
  const listen = (port: number): Promise<unknown> => once(server.listen(port, "127.0.0.1"), "listening");
  await listen(ports.configured ?? ports.previous ?? 0).catch((error: unknown) => {
    if (ports.configured === undefined) return listen(0);
    throw hasErrorCode(error, "EADDRINUSE") ? new Error(`the callback port ${ports.configured} is in use`) : error;
  });

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`,
    expect(state) {
      expected = state;
      return redirect.promise;
    },
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
