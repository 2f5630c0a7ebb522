import { tmpdir } from "node:os";
import { pathToFileURL } from "node:url";
import { createTestHost } from "@pi-host/core/testing";
import { onTestFinished } from "vitest";
import { exec } from "../../packages/harness/src/system/exec.ts";
import { scratch } from "../../packages/harness/test/helpers.ts";

/** `echo` answers with its arguments. The command `/seen` tells what the extension has pushed to `seen`. */
const moduleOf = (body: string) => `
export async function activate(pi) {
  const seen = [];
  const text = (value) => ({ content: [{ type: "text", text: value }] });
  const tool = (name, execute, more) =>
    ({ name, description: name, parameters: { type: "object" }, annotations: { readOnlyHint: true }, execute, ...more });
  pi.registerTool(tool("echo", (_id, input) => text(JSON.stringify(input))));
  pi.registerCommand("seen", { handler: (_args, ctx) => ctx.reply(JSON.stringify(seen.splice(0))) });
  ${body}
}`;

async function inHarness(body: string, answers: boolean[] = [], permissions?: string[]) {
  const traced = [];
  const client = { dialogs: { confirm: async () => answers.shift() ?? false } };
  const s = scratch({
    "subject/package.json": { name: "subject", type: "module", pi: { extensions: ["./index.js"], permissions } },
    "subject/index.js": moduleOf(body),
  });
  const { harness, notices, updates, call } = await s.open(
    { client },
    s.environment({ extensionPaths: [s.path("subject")], trace: (record) => traced.push(record) }),
  );
  await harness.start();
  const seen = async () => {
    await harness.prompt("/seen");
    return JSON.parse(updates.findLast(({ type }) => type === "reply").text);
  };
  const command = (name: string) => harness.prompt(`/${name}`);
  const plan = () => updates.findLast(({ type }) => type === "plan")?.items;
  return { call, command, seen, plan, traced, notices: () => notices };
}

async function inTestHost(body: string, answers: boolean[] = []) {
  const traced = [];
  const host = createTestHost({
    trace: (record) => traced.push(record),
    bridge: { exec: (program, args, { env }) => exec(program, args, { env, cwd: tmpdir(), maxBuffer: 1_000 }) },
  });
  host.answer(...answers);
  onTestFinished(() => host.close());
  const { activate } = await import(pathToFileURL(scratch().write("subject.mjs", moduleOf(body))).href);
  await host.activate(activate, { name: "subject" });
  const seen = async () => {
    await host.runCommand("seen");
    return JSON.parse(host.replies.at(-1));
  };
  const call = async (tool: string, input?: object) => (await host.callTool(tool, input)).text;
  return {
    call,
    command: host.runCommand,
    seen,
    plan: () => host.plan,
    traced,
    notices: () => host.notices.map(({ text }) => text),
  };
}

/** The places where an extension runs. Each takes the body of `activate` and the user's answers. */
export const HOSTS = {
  "the host": (body: string, answers?: boolean[]) => inHarness(body, answers),
  "the sandbox": (body: string, answers?: boolean[], more: string[] = []) =>
    inHarness(body, answers, ["conversation", "tools", ...more]),
  "the test host": inTestHost,
};
