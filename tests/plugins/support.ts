import { existsSync, readFileSync } from "node:fs";
import { scratch } from "../../packages/harness/test/helpers.ts";
import { PI_PLUGINS } from "./peer/observe.ts";

export { PI_PLUGINS };

export const hook = (event: string, command: string, { matcher = "", ...fields } = {}) => ({
  [event]: [{ matcher, hooks: [{ type: "command", command, ...fields }] }],
});

/** A hook's command that prints this answer. */
export const answer = (hookEventName: string, fields: object) =>
  `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName, ...fields } })}'`;

/**
 * A session in this process, with the built pi-plugins and the model `offline/scripted`. `.claude` is the user's folder.
 * Every question is answered with `says.yes`, and kept in `questions`.
 */
export async function start(
  files: Record<string, string | object>,
  { mode = "ask", trusts = true, env = {}, cwd = "project" } = {},
) {
  const s = scratch(files);
  const questions: string[] = [];
  const says = { yes: true, trusts };
  const ask = ({ title, message }) => questions.push([title, message].filter(Boolean).join("\n"));
  const client = {
    requestPermission: async (request) => (ask(request) && says.yes ? "allow_once" : "reject"),
    requestTrust: async (request) => ask(request) && says.trusts,
    dialogs: { confirm: async (request) => ask(request) && says.yes },
  };
  const environment = s.environment({ extensionPaths: [PI_PLUGINS], env: typeof env === "function" ? env(s) : env });

  async function open() {
    const { harness, notices, updates } = await s.open({ mode, client, cwd: s.path(cwd) }, environment);
    await harness.start();
    const textOf = ({ content }) =>
      typeof content === "string" ? content : content.map(({ text }) => text).join("\n");
    /** Resolves to the results of the calls, the command's reply, and the messages that were sent for the user. */
    async function prompt(text: string) {
      const from = updates.length;
      await harness.prompt(text);
      const of = (type: string) => updates.slice(from).filter((update) => update.type === type);
      return {
        results: of("tool_ended").map(({ result }) => textOf(result)),
        reply: of("reply")
          .map((update) => update.text)
          .join("\n"),
        sent: of("user_message").map(textOf).join("\n"),
      };
    }
    const call = async (tool: string, input: object) =>
      (await prompt(`call ${tool} ${JSON.stringify(input)}`)).results.at(-1);
    return { harness, notices, updates, prompt, call };
  }
  const read = (path: string) => (existsSync(s.path(path)) ? readFileSync(s.path(path), "utf8") : undefined);
  const logged = (path: string) =>
    (read(path) ?? "")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { ...s, ...(await open()), open, questions, says, read, logged };
}
