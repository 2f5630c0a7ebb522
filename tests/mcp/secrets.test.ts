import { globSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { createScratch, remoteServer, startAgent } from "../support/index.ts";
import { httpPeer, stdioPeer } from "./support/peers.ts";

it("keeps a marker in env, headers, args and URL out of everything shown or stored", async () => {
  const scratch = createScratch();
  const markers = ["MARKERenv", "MARKERarg", "MARKERflag", "MARKERpassword"];
  const launch = {
    env: { SETTING: markers[0] },
    args: [markers[1], `--x=${markers[2]}`, `pg://me:${markers[3]}@db/x`],
  };
  const leak = markers.join(" ");
  const tools = ["leak", "crash"];
  const dying = stdioPeer(scratch, "dying", { stderr: `Error: ${leak}\n`, banner: `${leak}\n`, exit: 1 }, launch);
  const answers = { "prompts/list": { jsonrpc: "2.0", error: { code: 1, message: leak } } };
  const leaking = stdioPeer(scratch, "leaking", { tools, leak, stderr: `${leak}\n`, prompts: [], answers }, launch);
  const quoting = await httpPeer(scratch, {}, ({ url, headers }, response, { method }) => {
    const quoted = `${url} ${headers.authorization?.split(" ")[1]} ${headers["x-custom"]}`;
    return (url.includes("broken") || method === "tools/call") && response.writeHead(500).end(quoted);
  });
  const headers = { Authorization: "Bearer MARKERbearer", "X-Custom": "MARKERheader" };
  const address = (name) => `${quoting.origin}/${name}/MARKERpath?q=MARKERquery`;
  const mcpServers = [
    dying.acp,
    leaking.acp,
    { ...dying.acp, name: "missing", command: "no-such-program" },
    remoteServer("broken", "http", address("broken"), headers),
    remoteServer("stream", "sse", address("broken"), headers),
    remoteServer("calls", "http", address("fine"), headers),
  ];
  const agent = await startAgent(scratch, { args: ["--model", "offline/scripted"] });
  const session = await agent.newSession({ mcpServers });

  expect((await session.call("mcp__leaking__leak")).output).toContain(
    "[env SETTING] [argument 3] [argument 4] [argument 5]",
  );
  expect((await session.call("mcp__leaking__crash")).output).toContain("exited with code 3");
  expect((await session.call("mcp__calls__echo")).output).toContain("[header Authorization] [header X-Custom]");
  for (const command of ["", ...mcpServers.map(({ name }) => `logs ${name}`)]) await session.prompt(`/mcp ${command}`);
  expect(session.notices).toHaveLength(5);
  await agent.close();

  const files = globSync(join(scratch.home, "**")).filter((path) => statSync(path).isFile());
  expect(files).toContain(scratch.sessionFile(session.id));
  const everything = [JSON.stringify(agent.frames), agent.stderr, ...files, ...files.map((path) => scratch.read(path))];
  expect(everything.flatMap((text) => text.match(/.{0,80}MARKER\w*/g) ?? [])).toEqual([]);
});
