import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { createScratch, eventually, isAlive, PNG, startAgent, startModel } from "../support/index.ts";
import { openHost } from "./support/host.ts";
import { stdioPeer } from "./support/peers.ts";

const tools = ["echo", "raw", "big", "fail", "crash", "hang", "progress", "roots"];
const JPEG = Buffer.from("ffd8ffe000104a46494600010100000100010000ffc0000b080001000101011100ffd9", "hex").toString(
  "base64",
);
const base64 = (text) => Buffer.from(text).toString("base64");

async function open(options: object = {}) {
  const scratch = createScratch();
  const server = stdioPeer(scratch, "s", { tools });
  const host = await openHost(scratch, { servers: [server], ...options });
  await host.nextTurn();
  return { scratch, server, host };
}

describe("through the built command", () => {
  async function start(api = "openai") {
    const scratch = createScratch();
    const model = await startModel(scratch, { api });
    const server = stdioPeer(scratch, "s", { tools });
    const session = await (await startAgent(scratch)).newSession({ mcpServers: [server.acp] });
    const call = (name, args) => {
      model.reply({ calls: [{ name: `mcp__s__${name}`, args }] });
      return session.prompt("Go");
    };
    return { scratch, model, server, session, call };
  }

  it("bounds 5 MB of text and 2 MB of data together, and the rest can be read", async () => {
    const { scratch, model, call } = await start();
    await call("big", { characters: 5e6, structured: 2e6 });
    const [shown] = model.lastRequest.toolResults;
    expect(shown.length).toBeLessThan(55_000);
    const whole = scratch.read(new RegExp(`${scratch.root}[^\\s\\]]*\\w`).exec(shown)[0]);
    expect(whole).toContain("END OF TEXT");
    expect(whole).toContain("END OF DATA");
  });

  it("turns an SVG into text and relabels a JPEG, so that the next prompt works", async () => {
    const { model, session, call } = await start("anthropic");
    const content = [
      { type: "image", mimeType: "image/svg+xml", data: base64("<svg><title>Chart</title></svg>") },
      { type: "image", mimeType: "image/png", data: JPEG },
    ];
    await call("raw", { result: { content } });
    expect((await session.prompt("Again")).stopReason).toBe("end_turn");
    expect(model.lastRequest.text).toContain("<title>Chart</title>");
    expect(model.lastRequest.messages.flatMap(({ images }) => images)).toEqual([
      { mimeType: "image/jpeg", data: JPEG },
    ]);
  });

  it("shows progress on the card, and tells the server of a cancel", async () => {
    const { server, session, call } = await start();
    const turn = call("progress", { steps: 2, everyMs: 600_000 });
    await session.waitForUpdate((update) => JSON.stringify(update.content ?? "").includes("Working (1/2)"));
    session.cancel();
    expect((await turn).stopReason).toBe("cancelled");
    await server.received("notifications/cancelled");
    expect(server.events("notifications/cancelled")[0].params.requestId).toBe(server.events("tools/call")[0].id);
    expect((await call("echo", {})).toolCalls[0].status).toBe("completed");
  });
});

describe("a server that dies", () => {
  it("fails the running call without repeating it, and is reconnected by the next", async () => {
    const { server, host } = await open();
    expect(await host.callTool("mcp__s__crash")).toMatchObject({
      isError: true,
      text: expect.stringMatching(/code 3/),
    });
    expect(await host.toolNames()).toHaveLength(tools.length);
    expect(await host.mcp()).toContain("disconnected until its next call");
    expect(server.events("start")).toHaveLength(1);

    expect(await host.callTool("mcp__s__echo")).toMatchObject({ isError: false });
    expect(server.events("tools/call").map(({ params }) => params.name)).toEqual(["crash", "echo"]);
    expect(host.notices).toEqual([]);
  });

  it("gets a call that was written after its death, before that was noticed", async () => {
    const { server, host } = await open();
    const [{ pid }] = server.events("start");
    process.kill(pid, "SIGKILL");
    // Without yielding, so that the exit is not yet known. Its last thread closes the pipes.
    const threads = () => /Threads:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1];
    if (process.platform === "linux") while (isAlive(pid) || threads() !== "1");
    else await eventually(() => expect(isAlive(pid)).toBe(false));
    expect(await host.callTool("mcp__s__echo")).toMatchObject({ isError: false });
    expect(server.events("tools/call")).toHaveLength(1);
  });

  it("is given up after three reconnects in a row, until the user reconnects it", async () => {
    const { server, host } = await open();
    for (let call = 0; call < 4; call++) await host.callTool("mcp__s__crash");
    expect(server.events("start")).toHaveLength(4);
    expect(await host.toolNames()).toEqual([]);
    expect(host.noticeTexts()).toEqual([expect.stringContaining("was given up after 3 reconnects")]);

    expect(await host.mcp("reconnect s")).toContain(`connected, with ${tools.length} tools`);
    expect(await host.callTool("mcp__s__echo")).toMatchObject({ isError: false });
  });
});

describe("time", () => {
  it("lets a call run three timeouts long while it reports progress, and ends a silent one", async () => {
    const { server, host } = await open({ settings: { servers: { s: { timeout: 1.5 } } } });
    const [busy, silent] = await Promise.all([
      host.callTool("mcp__s__progress", { steps: 45, everyMs: 100 }),
      host.callTool("mcp__s__hang"),
    ]);
    expect(busy.text).toBe("finished");
    expect(silent).toMatchObject({ isError: true, text: expect.stringContaining("timed out after 1.5 s") });
    expect(server.events("notifications/cancelled")).toHaveLength(1);
  });

  it("says in /mcp that a frozen server does not answer", async () => {
    const { server, host } = await open({ settings: { limits: { probeMs: 100 } } });
    process.kill(server.events("start")[0].pid, "SIGSTOP");
    expect(await host.mcp()).toContain("not answering");
    process.kill(server.events("start")[0].pid, "SIGCONT");
  });
});

it("refuses a message past the limit with the cause, and goes on", async () => {
  const { host } = await open({ settings: { limits: { messageBytes: 2 ** 20 } } });
  expect((await host.callTool("mcp__s__big", { characters: 3e6 })).text).toContain("a message of more than 1 MiB");
  expect(await host.callTool("mcp__s__echo")).toMatchObject({ isError: false });
});

it("drops nothing of a result, however it is shaped", async () => {
  const { host } = await open();
  const shown = async (result) => (await host.callTool("mcp__s__raw", { result })).text;
  const text = (value) => [{ type: "text", text: value }];

  expect(await shown({ content: "plain" })).toBe("plain");
  expect(await shown("bare")).toBe("bare");
  expect(await shown({ toolResult: 42 })).toBe('{"toolResult":42}');
  expect(await shown({ content: [] })).toBe("The tool returned nothing.");
  expect(await shown({ content: [{ type: "video", url: "v" }] })).toBe('{"type":"video","url":"v"}');
  expect(await shown({ content: [{ type: "resource_link", uri: "a://b", name: "B" }] })).toBe(
    "Resource link: a://b (B)",
  );
  expect(await shown({ content: [{ type: "resource", resource: { uri: "a://b", blob: base64("Hi") } }] })).toMatch(
    /a:\/\/b.*Hi/s,
  );
  expect(await shown({ content: text("2 rows"), structuredContent: { a: 1, b: 2 } })).toBe('2 rows\n{"a":1,"b":2}');
  expect(await shown({ content: text('{ "a": 1 }'), structuredContent: { a: 1 } })).toBe('{ "a": 1 }');
  expect(await shown({ content: text("five"), structuredContent: { result: "five" } })).toBe("five");

  const sound = Buffer.from([82, 73, 70, 70, 0, 255]);
  const saved = await shown({ content: [{ type: "audio", mimeType: "audio/wav", data: sound.toString("base64") }] });
  expect(readFileSync(/saved to (.*\.wav)\]/.exec(saved)[1])).toEqual(sound);
  const wide = Buffer.from(PNG, "base64");
  wide.writeUInt32BE(9000, 16);
  expect(await shown({ content: [{ type: "image", data: wide.toString("base64") }] })).toMatch(/saved to .*\.png/);

  const failed = await host.callTool("mcp__s__fail", { error: { code: "E1", message: "No", data: { why: "full" } } });
  expect(failed).toMatchObject({ isError: true, text: expect.stringContaining('No {"why":"full"}') });
});

it("shows an image of each format only when its end is there", async () => {
  const { host } = await open();
  const gif = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAICRAEAOw==";
  const webp = "UklGRiIAAABXRUJQVlA4IBYAAAAwAQCdASoBAAEADsD+JaQAA3AAAAAA";
  const shown = async (bytes) => {
    const result = { content: [{ type: "image", data: bytes.toString("base64") }] };
    return (await host.callTool("mcp__s__raw", { result })).result.content;
  };
  for (const bytes of [PNG, JPEG, gif, webp].map((data) => Buffer.from(data, "base64"))) {
    expect(await shown(bytes)).toMatchObject([{ type: "image" }]);
    expect(await shown(Buffer.concat([bytes, Buffer.alloc(3)]))).toMatchObject([{ type: "image" }]);
    for (const length of [33, bytes.length - 1]) {
      expect(await shown(bytes.subarray(0, length))).toMatchObject([
        { text: expect.stringMatching(/incomplete, saved/) },
      ]);
    }
  }
});

it("keeps a result that breaks its own output schema", async () => {
  const scratch = createScratch();
  const outputSchema = { type: "object", required: ["count"] };
  const host = await openHost(scratch, {
    servers: [stdioPeer(scratch, "s", { tools: [{ name: "echo", outputSchema }] })],
  });
  expect(await host.tools()).toMatchObject([{ outputSchema }]);
  expect(await host.callTool("mcp__s__echo")).toMatchObject({ isError: false });
});

it("gives the session's folders as roots", async () => {
  const { scratch, host } = await open({ bridge: { additionalDirectories: ["/srv/my lib"] } });
  expect(JSON.parse((await host.callTool("mcp__s__roots")).text).roots).toEqual([
    { uri: `file://${scratch.project}`, name: "project" },
    { uri: "file:///srv/my%20lib", name: "my lib" },
  ]);
});

it.each([
  ["restart s", "use /mcp alone, or with reconnect, login, logout, logs"],
  ["reconnect other", "name one of these servers: s"],
  ["login s", '"s" has no sign-in'],
])("refuses /mcp %s", async (args, reason) => {
  const { host } = await open();
  await expect(host.mcp(args)).rejects.toThrow(reason);
});
