import { expect, test, vi } from "vitest";
import { scratch as bare } from "./helpers.ts";

const EXTENSION = "home/extensions/x.ts";
const withMode = (permissions: string, id = "mine") => `export function activate(pi) {
  pi.registerMode({ id: "${id}", name: "Mine", permissions: "${permissions}" });
  pi.registerCommand("go", { handler: async (id) => pi.notify("changed: " + (await pi.setMode(id))) });
}`;
/** The mode, and what the model is told that it acts as. */
const modeOf = async ({ harness, updates }) => {
  await harness.prompt("Hello");
  return `${(await harness.getConfig()).mode} as ${updates.findLast(({ type }) => type === "reply").text}`;
};
const PROBE = `export const activate = (pi) => pi.on("before_agent_start", ({ systemPrompt }) => ({
  message: { customType: "probe", content: /Permission mode: ([\\w-]+)/.exec(systemPrompt)[1], display: true } }));`;
const scratch = (files = {}) => bare({ "home/extensions/probe.mjs": PROBE, ...files });

test("a stored mode that is redefined, gone or taken over allows no more than it did, and returns", async () => {
  const s = scratch({ [EXTENSION]: withMode("accept-edits") });
  const session = await s.open();
  const { harness, notices, call } = session;
  const reloadedWith = async (source: string, path = EXTENSION) => {
    s.write(path, source);
    await harness.prompt("/reload");
    return modeOf(session);
  };
  await harness.setMode("mine");
  expect(await reloadedWith(withMode("allow-all"))).toBe("mine as accept-edits");
  expect(await reloadedWith(withMode("ask"))).toBe("mine as ask");
  expect(notices).toEqual([]);
  expect(await reloadedWith(withMode("allow-all", "other"))).toBe("read-only as read-only");
  expect(await call("write", { path: "a", content: "" })).toContain("read-only");
  expect(notices).toEqual([expect.stringMatching(/mode mine is gone.*read-only/)]);
  expect(await reloadedWith(withMode("accept-edits"))).toBe("mine as accept-edits");

  s.write(EXTENSION, "export function activate() {}");
  expect(await reloadedWith(withMode("accept-edits"), "home/extensions/y.ts")).toBe("read-only as read-only");
  await harness.setMode("mine");
  expect(await modeOf(session)).toBe("mine as accept-edits");
  await harness.setMode("ask");
  expect(await modeOf(session)).toBe("ask as ask");
  await expect(harness.setMode("nope")).rejects.toMatchObject({ code: "invalid_request", message: /nope.*plan, mine/ });
});

test("the settings start a session in plan mode, which holds in a subagent", async () => {
  const session = await scratch({ "home/settings.json": '{ "mode": "Plan" }' }).open();
  expect(await modeOf(session)).toBe("plan as ask");
  const prompt = 'call write {"path":"a","content":""}';
  expect(await session.call("task", { description: "", prompt })).toContain("Plan mode changes nothing");
  await session.harness.prompt("/plan off");
  expect(await modeOf(session)).toBe("ask as ask");
});

test("the settings name any extension's mode, and a mode that nothing adds leaves the session read-only", async () => {
  const s = scratch({ [EXTENSION]: withMode("accept-edits"), "home/settings.json": '{ "mode": "mine" }' });
  expect(await modeOf(await s.open())).toBe("mine as accept-edits");
  const misspelt = await s.open({ mode: "mien" });
  expect(await modeOf(misspelt)).toBe("read-only as read-only");
  expect(misspelt.notices).toEqual([expect.stringMatching(/no mode "mien".*read-only.*plan, mine/)]);
});

test("without a dialog no extension can raise the mode, whoever answers permission requests", async () => {
  const s = scratch({ [EXTENSION]: withMode("allow-all") });
  const session = await s.open({ client: { requestPermission: async () => "allow_once" } });
  await session.harness.prompt("/go mine");
  expect(session.notices).toEqual([expect.stringContaining("nobody can be asked"), "changed: false"]);
  expect(await modeOf(session)).toBe("ask as ask");
});

test("cancel withdraws the question about a rise", async () => {
  const confirm = vi.fn(() => new Promise(() => {}));
  const session = await scratch({ [EXTENSION]: withMode("allow-all") }).open({ client: { dialogs: { confirm } } });
  const answer = session.harness.prompt("/go mine");
  await vi.waitFor(() => expect(confirm).toHaveBeenCalled(), 10_000);
  session.harness.cancel();
  await answer;
  const [{ title }, signal] = confirm.mock.calls[0];
  expect([title, signal.aborted]).toEqual([expect.stringMatching(/^x: .*Mine, which acts as Allow all/), true]);
});

test("an extension's own plan mode takes the place of the built-in one, with none of its rules", async () => {
  const { harness, notices, call } = await scratch({ [EXTENSION]: withMode("accept-edits", "plan") }).open();
  await harness.setMode("plan");
  expect([await call("write", { path: "a", content: "" }), notices]).toEqual([expect.stringContaining("Created"), []]);
});

test("in plan mode, an earlier always for the whole of bash does not spare the question", async () => {
  const requestPermission = vi.fn(async () => "allow_session");
  const { harness, call } = await scratch().open({ client: { requestPermission } });
  await call("bash", { command: "touch a" });
  await harness.setMode("plan");
  await call("bash", { command: "touch a" });
  expect(requestPermission).toHaveBeenCalledTimes(2);
});
