import type { ExtensionAPI } from "@pi-host/core";
import { beforeSave } from "../files/save-hook.ts";
import type { Limits } from "../limits.ts";
import type { Recorder } from "./recorder.ts";

const COMMANDS = {
  undo: { description: "Take back the last prompt, and what it did to your files" },
  redo: { description: "Bring back what /undo or /rewind took back" },
  rewind: { description: "Take back an earlier prompt and all after it, with their changes", argumentHint: "[number]" },
} as const;

/** `/undo`, `/redo` and `/rewind`, and the record of changes behind them. Nothing loads until a tool may change a file. */
export function activateUndo(pi: ExtensionAPI, limits: Limits): void {
  let loading: Promise<Recorder> | undefined;
  const recorder = (): Promise<Recorder> => {
    loading ??= import("./recorder.ts").then(({ Recorder }) => new Recorder(pi, limits));
    return loading;
  };

  const isWatched = (toolName: string): boolean => {
    const tool = pi.getAllTools().find(({ name }) => name === toolName);
    const announcesSaves = tool?.owner === "builtin-tools" && (toolName === "write" || toolName === "edit");
    return !announcesSaves && !tool?.annotations.readOnlyHint && !tool?.actsOnlyThroughTools;
  };

  const patient = { timeoutMs: limits.undoSnapshotMs };
  pi.on(
    "tool_execution_start",
    ({ toolName, toolCallId }) =>
      isWatched(toolName) ? recorder().then((loaded) => loaded.callStarts(toolCallId)) : undefined,
    patient,
  );
  // Last, so that what a formatter does in this hook counts as the call's.
  pi.on("tool_execution_end", ({ toolCallId }) => loading?.then((loaded) => loaded.callEnded(toolCallId)), {
    ...patient,
    order: "last",
  });
  pi.on(beforeSave, async (event) => (await recorder()).willSave(event), patient);

  for (const name of ["undo", "redo", "rewind"] as const) {
    pi.registerCommand(name, {
      ...COMMANDS[name],
      async handler(args, ctx) {
        const [{ History }, loaded] = await Promise.all([import("./history.ts"), recorder()]);
        await loaded.settled();
        await new History({ pi, limits, store: loaded.store, isWatched }, ctx)[name](args);
      },
    });
  }
}
