import type { Effects, ExtensionAPI, ToolInfo } from "@pi-host/core";
import { beforeSave } from "../files/save-hook.ts";
import type { Limits } from "../limits.ts";
import { commandRuns } from "../tools/command-hook.ts";
import { unfinishedNotes } from "./notes.ts";
import type { Recorder } from "./recorder.ts";

const COMMANDS = {
  undo: { description: "Take back the last prompt, and what it did to your files", argumentHint: "[--yes]" },
  redo: { description: "Bring back what /undo or /rewind took back" },
  rewind: {
    description: "Take back an earlier prompt and all after it, with their changes",
    argumentHint: "[number] [--files | --conversation]",
  },
  diff: { description: "Show what this session has changed in your files", argumentHint: "[number of a prompt]" },
} as const;

/** Which files a call can change: none, only those of `effects.writes`, or any. */
function reachOf(tool: ToolInfo | undefined, { writes, runs }: Effects): "none" | "named" | "any" {
  if (runs.length > 0) return "any";
  if (writes.length > 0) return "named";
  return tool?.declaresEffects || tool?.annotations.readOnlyHint || tool?.actsOnlyThroughTools ? "none" : "any";
}

/** `/undo`, `/redo`, `/rewind` and `/diff`, and the record of changes behind them. Nothing loads until a tool may change a file. */
export function activateUndo(pi: ExtensionAPI, limits: Limits): void {
  // In a subagent's call, `pi.cwd` may be that subagent's own folder.
  const { cwd } = pi;
  let loading: Promise<Recorder> | undefined;
  const recorder = (): Promise<Recorder> => {
    loading ??= import("./recorder.ts").then(({ Recorder }) => new Recorder(pi, limits, cwd));
    return loading;
  };

  const patient = { timeoutMs: limits.undoSnapshotMs };
  pi.on(
    "tool_execution_start",
    ({ toolName, toolCallId, effects }, { signal, sessionManager, cwd: folder }) => {
      const tool = pi.getAllTools().find(({ name }) => name === toolName);
      const reach = reachOf(tool, effects);
      if (reach === "none" || signal.aborted) return undefined;
      const entry = sessionManager.getEntries().at(-1);
      const call = { toolCallId, effects, folder, namesItsFiles: reach === "named", entry };
      return recorder().then((loaded) => loaded.callStarts(call));
    },
    patient,
  );
  // After all other hooks of the call, so that what a formatter does in one of them counts as the call's.
  pi.on("tool_settled", ({ toolCallId, outcome }) => loading?.then((loaded) => loaded.callEnded(toolCallId, outcome)), {
    ...patient,
    order: "last",
  });
  pi.on(beforeSave, async (event) => (await recorder()).willSave(event), patient);
  pi.on(commandRuns, ({ toolCallId, isRunning }) =>
    loading?.then((loaded) => loaded.commandRuns(toolCallId, isRunning)),
  );

  pi.on("session_start", (_event, { sessionManager }) => {
    const command = unfinishedNotes(sessionManager.getEntries()).at(-1)?.command;
    if (command)
      pi.notify(`${command} was cut short, so only some files may be done. Give it again to finish.`, "warning");
  });

  for (const name of ["undo", "redo", "rewind", "diff"] as const) {
    pi.registerCommand(name, {
      ...COMMANDS[name],
      async handler(args, ctx) {
        const [{ History }, loaded] = await Promise.all([import("./history.ts"), recorder()]);
        await loaded.settle();
        await new History(pi, limits, loaded, ctx)[name](args);
      },
    });
  }
}
