import { createTestHost } from "@pi-host/core/testing";
import { expect, test } from "vitest";
import { activate } from "./index.ts";

test("a dialog and a finished run each give a notice, and a cancelled run gives none", async () => {
  const shown = [];
  const exec = async (program, args) => {
    shown.push([program, ...args]);
    return { code: 0 };
  };
  await using host = createTestHost({ settings: { command: ["notify", "-q"] }, bridge: { exec } });
  await host.activate(activate);
  await host.activate((pi) => void pi.registerCommand("ship", { handler: (_, ctx) => ctx.ui.confirm("Ship it?") }));

  await host.runCommand("ship");
  await host.fire("agent_settled", { aborted: true });
  await host.fire("agent_settled", { aborted: false });

  expect(shown).toEqual([
    ["notify", "-q", "pi-host asks: Ship it?"],
    ["notify", "-q", "pi-host has finished"],
  ]);
});
