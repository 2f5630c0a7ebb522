import type { ExtensionAPI } from "@pi-host/core";
import { CONFINE_CHECK, SHELL_CONFINED } from "@pi-host/support/confining";
import type { Confinement, Held } from "./confinement.ts";
import { settingsSchema } from "./settings.ts";

/** Another extension's `bash` need not pass its programs through `before_spawn`. */
const SHELL_OWNER = "builtin-tools";

const UNCONFINED =
  "Commands run in a sandbox: they write only in the project and $TMPDIR, read no secrets, reach only listed hosts, " +
  "and each has its own localhost. Set this only when the sandbox has stopped what the task needs; the user may be asked.";

export async function activate(pi: ExtensionAPI): Promise<void> {
  const settings = pi.settings(settingsSchema);
  const held = pi.shared<Held>(`sandbox-${pi.sessionId}`, (scope) => ({ scope }));
  let loading: Promise<Confinement> | undefined;
  const confinement = (): Promise<Confinement> =>
    (loading ??= import("./confinement.ts").then(({ Confinement }) => new Confinement(pi, settings, held)));
  // A job from before a reload follows the new list of hosts.
  if (held.sandbox) await confinement();

  pi.events.emit(SHELL_CONFINED, UNCONFINED);

  pi.on(
    "tool_permission",
    async ({ input, owner, permissions }) => {
      if (permissions !== "accept-edits" || owner !== SHELL_OWNER || isUnconfined(input)) return undefined;
      return (await confinement()).vote(input);
    },
    { tool: "bash" },
  );

  // Last, so that another extension's wrapper runs inside the sandbox too.
  pi.on(
    "before_spawn",
    async (event, ctx) => {
      if (event.toolName === "bash" && isUnconfined(event.input)) return undefined;
      return (await confinement()).wrap(event, ctx);
    },
    { order: "last" },
  );

  pi.on("tool_result", async (event, ctx) => (await confinement()).explain(event, ctx), {
    // A pattern, since the tool `job` exists only after the first job.
    tool: ["bash", "job*"],
    onError: "skip",
  });

  // A command that was cancelled has no result, and a job may have no reader.
  pi.on("agent_end", async (_event, ctx) => void (await (await loading)?.reviewNewFiles(ctx)));

  pi.registerCommand("confine", {
    description: "Show what a confined command may write, read and reach",
    handler: async (_args, ctx) => ctx.reply(await (await confinement()).describe()),
  });

  pi.events.on(CONFINE_CHECK, (answer) => {
    if (typeof answer === "function") answer(confinement().then((each) => each.check()));
  });
}

function isUnconfined(input: object): boolean {
  return "unconfined" in input && input.unconfined === true;
}
