import { join } from "node:path";
import { REPOSITORY, remoteServer, spawnCommand, stdioServer } from "../support/index.ts";

const script = (name: string) => join(REPOSITORY, "tests/node_modules/@modelcontextprotocol", name, "dist/index.js");

export const filesystemServer = (folder: string) => stdioServer("files", [script("server-filesystem"), folder]);

export const everythingOverStdio = () => stdioServer("stdio", [script("server-everything"), "stdio"]);

/** Starts server-everything on loopback, and resolves to its ACP entry. */
export async function everythingOver(scratch, type: "http" | "sse") {
  const command = [process.execPath, "--import", join(import.meta.dirname, "fixtures/loopback.mjs")];
  const server = spawnCommand(scratch, [script("server-everything"), type === "http" ? "streamableHttp" : "sse"], {
    command,
  });
  await server.stdout.waitFor(/port \d+\n/);
  const [, port] = /port (\d+)/.exec(server.stdout.text());
  return remoteServer(type, type, `http://127.0.0.1:${port}/${type === "http" ? "mcp" : "sse"}`);
}
