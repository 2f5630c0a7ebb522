import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { AgentHarness, HarnessEnvironment } from "../src/index.ts";

/** A folder with `home/`, `pi/` and `project/`, which ends with the test. */
export function scratch(files: Record<string, string | object> = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "pi-host-harness-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name: string) => join(root, name);
  const write = (name: string, content: string | object) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(
      path(name),
      typeof content === "string" || content instanceof Buffer ? content : JSON.stringify(content),
    );
    return path(name);
  };
  mkdirSync(path("project"));
  for (const [name, content] of Object.entries(files)) write(name, content);

  const environment = (options = {}) =>
    new HarnessEnvironment({
      home: path("home"),
      model: "offline/scripted",
      ...options,
      env: { PATH: process.env.PATH, HOME: root, PI_CODING_AGENT_DIR: path("pi"), ...options.env },
    });
  const open = async (options = {}, shared = environment()) => {
    const harness = new AgentHarness(shared, { cwd: path("project"), ...options });
    const [notices, updates] = [[], []];
    harness.on("notice", (notice) => notices.push(notice.text));
    harness.on("update", (update) => updates.push(update));
    onTestFinished(() => harness.close());
    await harness.open();
    const call = async (tool: string, input: object = {}) => {
      await harness.prompt(`call ${tool} ${JSON.stringify(input)}`);
      const { text } = updates.findLast(({ type }) => type === "tool_ended").result.content[0];
      // A test of what must not happen would pass.
      if (text?.startsWith(`There is no tool named ${tool}.`)) throw new Error(text);
      return text;
    };
    return { harness, notices, updates, call };
  };
  return { root, path, write, environment, open };
}
