import type { ExtensionAPI } from "@pi-host/core";
import * as z from "zod";

const settingsSchema = z.object({
  command: z.tuple([z.string()], z.string()).default(["npm", "test"]),
  attempts: z.int().positive().default(3),
});

export function activate(pi: ExtensionAPI): void {
  const { command, attempts } = pi.settings(settingsSchema);
  const [program, ...args] = command;
  let changed = false;
  let failures = 0;

  pi.on(
    "tool_execution_end",
    ({ isError }) => {
      changed ||= !isError;
    },
    { effect: "writes" },
  );
  pi.on("agent_settled", () => {
    failures = 0;
  });
  pi.on(
    "agent_end",
    async (_event, ctx) => {
      if (!changed) return;
      changed = false;
      const { code, killed, stdout, stderr } = await pi.exec(program, args, { signal: ctx.signal, maxBuffer: 4_000 });
      if (code === 0 || killed) return;
      if (++failures > attempts) return pi.notify(`${command.join(" ")} still fails`, "warning");
      // A message sent from agent_end continues the same prompt.
      const content = `\`${command.join(" ")}\` fails after your changes. Mend that.\n\n${stdout}${stderr}`;
      pi.sendMessage({ customType: "verify-changes", content }, { triggerTurn: true, deliverAs: "followUp" });
    },
    { timeoutMs: 600_000 },
  );
}
