import { scratch } from "../helpers.ts";

export const extension = (body: string) => `export function activate(pi) { ${body} }`;
export const settings = (content: object) => ({ "home/settings.json": content });

/** A session whose user gives one answer to every question. */
export async function attended(files = {}, { answer = "allow_once", mode = "ask", options = {} } = {}) {
  const world = scratch(files);
  const asked = [];
  const user = { answer };
  const client = {
    async requestPermission(request) {
      asked.push(request);
      return user.answer;
    },
  };
  const open = async (more = {}) => {
    const session = await world.open({ client, mode, ...more }, world.environment(options));
    const outcome = async (tool: string, input: object | string) => {
      const before = asked.length;
      const text = await session.call(tool, typeof input === "string" ? { command: input } : input);
      return asked.length > before ? "asked" : text.includes("was not run") ? "refused" : "ran";
    };
    const command = async (line: string) => {
      const { stopReason } = await session.harness.prompt(line);
      return stopReason === "command_failed"
        ? session.notices.at(-1)
        : session.updates.findLast(({ type }) => type === "reply").text;
    };
    return { ...session, outcome, command };
  };
  return { ...world, ...(await open()), asked, user, open };
}
