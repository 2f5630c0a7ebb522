import { expect, test } from "vitest";
import { createScratch, startAgent, startSession, stdioServer } from "../support/index.ts";

test("bad requests get their cause, and the session goes on", async () => {
  const { scratch, agent, session } = await startSession();
  const cwd = scratch.project;
  const sessionId = session.id;
  const cases = [
    ["session/prompt", { sessionId: "nope", prompt: [] }, -32002, "nope"],
    ["session/load", { sessionId: "nope", cwd }, -32002, "nope"],
    ["session/resume", { sessionId: "../nope", cwd }, -32002, "nope"],
    ["session/new", { cwd: "some/folder" }, -32602, 'cwd: "some/folder" is not an absolute path'],
    ["session/new", { cwd: scratch.path("gone") }, -32602, "gone"],
    ["session/new", { cwd, additionalDirectories: ["lib"] }, -32602, "additionalDirectories[0]"],
    ["session/new", { cwd, mcpServers: "all" }, -32602, "mcpServers"],
    ["session/new", {}, -32602, "cwd"],
    ["session/list", { cursor: "made up" }, -32602, "cursor"],
    ["session/prompt", { sessionId, prompt: "Hello" }, -32602, "prompt"],
    ["session/prompt", { sessionId, prompt: [] }, -32602, "empty"],
    [
      "session/prompt",
      { sessionId, prompt: [{ type: "audio", data: "", mimeType: "audio/wav" }] },
      -32602,
      "prompt[0]",
    ],
    ["session/set_mode", { sessionId, modeId: "wild" }, -32602, "wild"],
    ["session/set_model", { sessionId, modelId: "no/such" }, -32602, "no/such"],
    ["session/set_config_option", { sessionId, configId: "colour", value: "red" }, -32602, "colour"],
    ["authenticate", { methodId: "magic" }, -32602, "magic"],
    ["session/dance", {}, -32601, "session/dance"],
  ];
  for (const [method, params, code, cause] of cases) {
    const error = await agent.request(method, params).catch((failure) => failure);
    expect
      .soft({ method, code: error.code, message: error.message })
      .toEqual({ method, code, message: expect.stringContaining(cause) });
  }
  agent.notify("session/cancel", { sessionId: "nope" });
  expect((await session.prompt("Hello")).text).toBe("ok");
});

test("lines that are no request are answered, and the next one is served", async () => {
  const { agent, session } = await startSession();
  agent.write('{"jsonrpc": "2.0", "id": 7, "meth\n\r\n[]\n42\n');
  const refusal = session.prompt("x".repeat(32 * 2 ** 20));
  await expect(refusal).rejects.toThrow("at most 32 MiB");
  expect((await session.prompt("Hello")).text).toBe("ok");
  const codes = agent.frames.filter(({ id }) => id === null).map(({ error }) => error.code);
  expect(codes).toEqual([-32700, -32600, -32600]);
});

test("a malformed server entry is reported without its values, and the rest go on", async () => {
  const { agent, session } = await startSession({
    extensions: { taker: "pi.claimClientMcpServers(pi.clientMcpServers.map(({ name }) => name));" },
    open: {
      mcpServers: [
        { name: "bare", env: [{ name: "TOKEN", value: "hunter2hunter2" }] },
        stdioServer("good", "unused.js"),
        null,
        stdioServer("good", "other.js"),
      ],
    },
  });
  expect(session.response._meta.piAcp.mcp).toEqual({
    registered: ["good", "good-2"],
    skipped: [
      { name: "bare", reason: expect.stringContaining("command") },
      { name: "server-3", reason: expect.any(String) },
    ],
  });
  await session.waitForNotice("bare");
  expect(JSON.stringify(agent.frames)).not.toContain("hunter2");
  for (const mcpServers of [undefined, null, {}]) expect((await agent.newSession({ mcpServers })).id).toBeTruthy();
});

test("settings load as people save them, and a real error gives file, line and column", async () => {
  const scratch = createScratch();
  const file = scratch.writeHome("settings.json", '{\r\n  "model": "offline/scripted"\r\n  "mode": "ask"\r\n}');
  const agent = await startAgent(scratch);
  await expect(agent.newSession()).rejects.toThrow(`${file}:3:3`);

  scratch.writeHome("settings.json", '\ufeff{\r\n  // Careful.\r\n  "mode": "read-only",\r\n}\r\n');
  expect((await agent.newSession()).response.modes.currentModeId).toBe("read-only");
});

test("an extension that fails to import is named, and the others run", async () => {
  const { session } = await startSession({
    args: ["-e", "missing.ts"],
    extensions: {
      garbled: "export function activate( {",
      needy: `import "not-installed-anywhere";\nexport function activate() {}`,
      sound: `pi.notify("sound");`,
    },
  });
  const { text, notices } = await session.prompt("Hello");
  expect(text).toBe("ok");
  const wanted = [/^sound$/, /garbled/, /needy.*not-installed-anywhere/, /missing\.ts/];
  expect(notices).toEqual(expect.arrayContaining(wanted.map((each) => expect.stringMatching(each))));
});

test("with no model a prompt asks for a sign-in, and the scripted model is offered but not picked", async () => {
  const agent = await startAgent(createScratch());
  const session = await agent.newSession();
  const selector = session.response.configOptions.find(({ id }) => id === "model");
  expect(selector.currentValue).toBe("none");
  expect(selector.options).toContainEqual(
    expect.objectContaining({ value: "offline/scripted", name: expect.stringContaining("not a language model") }),
  );
  await expect(session.prompt("Hello")).rejects.toMatchObject({
    code: -32000,
    message: expect.stringContaining("login"),
  });

  await session.configure("model", "offline/scripted");
  expect((await session.prompt("Hello")).text).toContain("not a language model");
});

test("closing and deleting can be repeated, and an error about a session carries its id", async () => {
  const { agent, scratch, session } = await startSession();
  const about = (code: string) => ({
    message: expect.stringContaining(session.id),
    data: { code, sessionId: session.id },
  });
  await session.prompt("Hello");
  await expect(session.configure("colour", "red")).rejects.toMatchObject({ data: { sessionId: session.id } });
  const other = await startAgent(scratch);
  await expect(other.request("session/delete", { sessionId: session.id })).rejects.toMatchObject(
    about("session_locked"),
  );

  for (const method of ["session/close", "session/close", "session/delete", "session/delete", "session/close"]) {
    expect(await session.request(method)).toEqual({});
  }
  expect(await other.request("session/delete", { sessionId: "../never" })).toEqual({});
  await expect(session.prompt("Hello")).rejects.toMatchObject(about("unknown_session"));
  await expect(agent.loadSession(session.id)).rejects.toMatchObject(about("unknown_session"));
});
