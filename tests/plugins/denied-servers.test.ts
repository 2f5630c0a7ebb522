import { expect, test } from "vitest";
import { httpPeer, stdioPeer } from "../mcp/support/peers.ts";
import { createScratch, startSession } from "../support/index.ts";
import { PI_PLUGINS } from "./support.ts";

test("deniedMcpServers keeps a server from starting, by its name, command or address, and before any trust", async () => {
  const peers = createScratch();
  const [named, spelled, free] = ["named", "spelled", "free"].map((name) => stdioPeer(peers, name, { tools: ["a"] }));
  const remote = await httpPeer(peers, { tools: ["a"] });
  const deniedMcpServers = [
    { serverName: "named" },
    { serverCommand: [spelled.entry.command, ...spelled.entry.args] },
    { serverUrl: "HTTP://127.0.0.1:*/*" },
  ];
  const { model, session } = await startSession({
    args: ["-e", PI_PLUGINS],
    open: { mcpServers: [named.acp, free.acp] },
    files: {
      ".claude/settings.json": { deniedMcpServers },
      "../home/mcp.json": { mcpServers: { spelled: spelled.entry, remote: { url: remote.url } } },
    },
  });
  model.reply("ok");
  await session.prompt("Hello");
  expect(model.lastRequest.toolNames.filter((name) => name.startsWith("mcp__"))).toEqual(["mcp__free__a"]);
  expect([named, spelled, free].map((peer) => peer.events("start").length > 0)).toEqual([false, false, true]);
  for (const name of ["named", "spelled", "remote"]) {
    expect(session.notices).toContainEqual(expect.stringMatching(`"${name}" .*deniedMcpServers in .*settings.json`));
  }
});
